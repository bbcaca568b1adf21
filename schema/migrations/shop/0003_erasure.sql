CREATE INDEX `conversation_index_customer` ON `conversation_index` (`customer_email`);--> statement-breakpoint
CREATE INDEX `delivery_log_ticket` ON `delivery_log` (`ticket_id`);--> statement-breakpoint
CREATE INDEX tickets_by_identity_check ON tickets (json_extract(handoff, '$.identityCheck.email'));
