ALTER TABLE `conversations` ADD `mail` text;
--> statement-breakpoint
ALTER TABLE `conversation_proposals` ADD `mailed_to` text;
