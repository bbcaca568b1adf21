ALTER TABLE `staff` ADD `ticket_alerts` integer DEFAULT false NOT NULL;
