DROP INDEX `delivery_log_ticket`;--> statement-breakpoint
ALTER TABLE `delivery_log` RENAME COLUMN `ticket_id` TO `old_ticket_id`;--> statement-breakpoint
ALTER TABLE `delivery_log` RENAME COLUMN `ticket_number` TO `old_ticket_number`;--> statement-breakpoint
ALTER TABLE `delivery_log` ADD `ticket_id` text;--> statement-breakpoint
ALTER TABLE `delivery_log` ADD `ticket_number` integer;--> statement-breakpoint
UPDATE `delivery_log` SET `ticket_id` = `old_ticket_id`, `ticket_number` = `old_ticket_number`;--> statement-breakpoint
-- reviewed: copied above to a column that allows null
ALTER TABLE `delivery_log` DROP COLUMN `old_ticket_id`;--> statement-breakpoint
-- reviewed: copied above to a column that allows null
ALTER TABLE `delivery_log` DROP COLUMN `old_ticket_number`;--> statement-breakpoint
ALTER TABLE `delivery_log` ADD `subject` text;--> statement-breakpoint
CREATE INDEX `delivery_log_ticket` ON `delivery_log` (`ticket_id`);--> statement-breakpoint
CREATE INDEX `delivery_log_target` ON `delivery_log` (`target`);
