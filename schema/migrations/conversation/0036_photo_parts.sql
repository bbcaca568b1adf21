ALTER TABLE `conversation_photos` ADD `parts` integer DEFAULT 1 NOT NULL;
--> statement-breakpoint
ALTER TABLE `conversation_photos` ADD `model_parts` integer DEFAULT 1 NOT NULL;
--> statement-breakpoint
CREATE TABLE `conversation_photo_parts` (
	`conversation_id` text NOT NULL,
	`photo_id` text NOT NULL,
	`part` integer NOT NULL,
	`bytes` blob NOT NULL,
	PRIMARY KEY(`conversation_id`, `photo_id`, `part`)
);
