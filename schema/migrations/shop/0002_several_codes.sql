ALTER TABLE `codes` RENAME TO `single_codes`;
--> statement-breakpoint
CREATE TABLE `codes` (
	`delivery_id` text PRIMARY KEY NOT NULL,
	`conversation_id` text NOT NULL,
	`email` text NOT NULL,
	`digest` text,
	`digits` integer NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
INSERT INTO `codes` SELECT `delivery_id`, `conversation_id`, `email`, `digest`, 6, `expires_at` FROM `single_codes`;
--> statement-breakpoint
-- reviewed: its rows have just been copied
DROP TABLE `single_codes`;
--> statement-breakpoint
CREATE INDEX `codes_expiry` ON `codes` (`expires_at`);--> statement-breakpoint
CREATE INDEX `codes_conversation` ON `codes` (`conversation_id`);--> statement-breakpoint
CREATE INDEX `codes_email` ON `codes` (`email`);
