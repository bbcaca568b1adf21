CREATE TABLE `conversations` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` integer NOT NULL,
	`active_at` integer NOT NULL,
	`locale` text NOT NULL,
	`token_ids` text NOT NULL,
	`recent_messages` text NOT NULL,
	`owner_email` text,
	`customer` text,
	`claimed_email` text,
	`contact_email` text,
	`unseen` text,
	`code_sent_at` integer,
	`spent_code_hash` text,
	`mode` text NOT NULL,
	`ticket_id` text,
	`hand_back` text,
	`last_seq` integer NOT NULL,
	`microdollars` integer DEFAULT 0 NOT NULL,
	`reported_seq` integer DEFAULT 0 NOT NULL,
	`turn_open` integer NOT NULL,
	`turn` text,
	`concerns` text NOT NULL,
	`questions` text DEFAULT '[]' NOT NULL,
	`asked_to_clarify` integer NOT NULL,
	`thread` text,
	`memory` text,
	`guided` text,
	`facts` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `conversation_events` (
	`conversation_id` text NOT NULL,
	`seq` integer NOT NULL,
	`type` text NOT NULL,
	`event` text NOT NULL,
	PRIMARY KEY(`conversation_id`, `seq`)
);
--> statement-breakpoint
CREATE TABLE `conversation_seen_ids` (
	`conversation_id` text NOT NULL,
	`id` text NOT NULL,
	PRIMARY KEY(`conversation_id`, `id`)
);
--> statement-breakpoint
CREATE TABLE `conversation_thread_messages` (
	`id` integer PRIMARY KEY NOT NULL,
	`conversation_id` text NOT NULL,
	`message` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `conversation_thread_messages_by_conversation` ON `conversation_thread_messages` (`conversation_id`);--> statement-breakpoint
CREATE TABLE `conversation_traces` (
	`id` integer PRIMARY KEY NOT NULL,
	`conversation_id` text NOT NULL,
	`entry` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `conversation_traces_by_conversation` ON `conversation_traces` (`conversation_id`);--> statement-breakpoint
CREATE TABLE `conversation_photos` (
	`conversation_id` text NOT NULL,
	`id` text NOT NULL,
	`media_type` text NOT NULL,
	`bytes` blob NOT NULL,
	PRIMARY KEY(`conversation_id`, `id`)
);
--> statement-breakpoint
CREATE TABLE `conversation_inputs` (
	`id` integer PRIMARY KEY NOT NULL,
	`conversation_id` text NOT NULL,
	`input` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `conversation_inputs_by_conversation` ON `conversation_inputs` (`conversation_id`);--> statement-breakpoint
CREATE TABLE `conversation_jobs` (
	`id` integer PRIMARY KEY NOT NULL,
	`conversation_id` text NOT NULL,
	`job` text NOT NULL,
	`attempts` integer NOT NULL,
	`due_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `conversation_jobs_by_conversation` ON `conversation_jobs` (`conversation_id`);--> statement-breakpoint
CREATE TABLE `conversation_proposals` (
	`id` text PRIMARY KEY NOT NULL,
	`conversation_id` text NOT NULL,
	`state` text NOT NULL,
	`assessment` text NOT NULL,
	`proposer` text,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `conversation_proposals_by_state` ON `conversation_proposals` (`conversation_id`,`state`);
