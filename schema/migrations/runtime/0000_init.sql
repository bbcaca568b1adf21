CREATE TABLE `wake_ups` (
	`owner` text PRIMARY KEY NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `wake_ups_at` ON `wake_ups` (`at`);
