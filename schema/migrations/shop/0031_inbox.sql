CREATE TABLE `inbound_mails` (
	`number` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`message_id` text NOT NULL,
	`content_digest` text NOT NULL,
	`address` text NOT NULL,
	`name` text NOT NULL,
	`concerns` text,
	`subject` text NOT NULL,
	`text` text NOT NULL,
	`language` text,
	`thread_ids` text NOT NULL,
	`attachments` text NOT NULL,
	`proof` text NOT NULL,
	`state` text NOT NULL,
	`cause` text,
	`sign` text,
	`conversation_id` text,
	`ticket_id` text,
	`received_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `inbound_mails_id_unique` ON `inbound_mails` (`id`);
--> statement-breakpoint
CREATE INDEX `inbound_mails_message` ON `inbound_mails` (`address`,`message_id`);
--> statement-breakpoint
CREATE INDEX `inbound_mails_sender` ON `inbound_mails` (`address`,`state`,`received_at`);
--> statement-breakpoint
CREATE INDEX `inbound_mails_concerns` ON `inbound_mails` (`concerns`);
--> statement-breakpoint
CREATE INDEX `inbound_mails_conversation` ON `inbound_mails` (`conversation_id`);
--> statement-breakpoint
CREATE INDEX `inbound_mails_state` ON `inbound_mails` (`state`,`received_at`);
--> statement-breakpoint
CREATE TABLE `inbound_mail_parts` (
	`mail_id` text NOT NULL,
	`file` integer NOT NULL,
	`part` integer NOT NULL,
	`bytes` blob NOT NULL,
	PRIMARY KEY(`mail_id`, `file`, `part`)
);
--> statement-breakpoint
CREATE TABLE `sent_mails` (
	`number` integer PRIMARY KEY NOT NULL,
	`message_id` text NOT NULL,
	`token` text NOT NULL,
	`conversation_id` text NOT NULL,
	`address` text NOT NULL,
	`ticket_id` text,
	`sent_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sent_mails_message_id_unique` ON `sent_mails` (`message_id`);
--> statement-breakpoint
CREATE INDEX `sent_mails_address` ON `sent_mails` (`address`,`token`);
--> statement-breakpoint
CREATE INDEX `sent_mails_conversation` ON `sent_mails` (`conversation_id`);
--> statement-breakpoint
ALTER TABLE `tickets` ADD `mail` text;
