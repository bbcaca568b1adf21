ALTER TABLE `conversations` ADD `other_holds` text DEFAULT '[]' NOT NULL;
--> statement-breakpoint
ALTER TABLE `conversations` ADD `withdrawn_ticket_id` text;
