ALTER TABLE `demo_mail` ADD `reply_to` text;
--> statement-breakpoint
ALTER TABLE `demo_mail` ADD `thread` text DEFAULT '' NOT NULL;
