ALTER TABLE `conversations` ADD `former_token_ids` text DEFAULT '[]' NOT NULL;
--> statement-breakpoint
ALTER TABLE `conversations` ADD `reply_tokens` text DEFAULT '[]' NOT NULL;
--> statement-breakpoint
ALTER TABLE `conversations` ADD `inbox_lost` integer DEFAULT false NOT NULL;
--> statement-breakpoint
ALTER TABLE `conversations` ADD `withheld` text;
--> statement-breakpoint
UPDATE `conversations` SET `withheld` = json_object('through', `last_seq`, 'seqs', json_array(), 'ticketIds', json_array())
WHERE `owner_email` IS NOT NULL AND `customer` IS NULL;
