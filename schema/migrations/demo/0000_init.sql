CREATE TABLE `demo_mail` (
	`id` integer PRIMARY KEY NOT NULL,
	`key` text,
	`recipient` text NOT NULL,
	`subject` text NOT NULL,
	`text` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `demo_mail_key_unique` ON `demo_mail` (`key`);--> statement-breakpoint
CREATE TABLE `demo_writes` (
	`id` integer PRIMARY KEY NOT NULL,
	`order_id` text NOT NULL,
	`key` text NOT NULL,
	`change` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `demo_writes_by_order` ON `demo_writes` (`order_id`);
