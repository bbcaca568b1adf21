CREATE TABLE `cases` (
	`id` text PRIMARY KEY NOT NULL,
	`position` integer NOT NULL,
	`fingerprint` text NOT NULL,
	`conversation_id` text NOT NULL,
	`customer_email` text NOT NULL,
	`order` text NOT NULL,
	`request` text NOT NULL,
	`inputs` text NOT NULL,
	`outcome` text NOT NULL,
	`cause` text NOT NULL,
	`rule` text,
	`policy_version` integer NOT NULL,
	`entry_id` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `cases_position_unique` ON `cases` (`position`);--> statement-breakpoint
CREATE INDEX `cases_fingerprint` ON `cases` (`fingerprint`);--> statement-breakpoint
CREATE TABLE `ledger_entries` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`key` text NOT NULL,
	`action` text NOT NULL,
	`source` text NOT NULL,
	`source_order_id` text NOT NULL,
	`kind` text NOT NULL,
	`minor` integer,
	`currency` text,
	`units_elsewhere` text NOT NULL,
	`customer_email` text NOT NULL,
	`owner` text NOT NULL,
	`conversation_id` text,
	`proposal_id` text,
	`ticket_id` text,
	`approved_by` text,
	`status` text NOT NULL,
	`reference` text,
	`revision` integer DEFAULT 0 NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `ledger_entries_id_unique` ON `ledger_entries` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `ledger_entries_key_unique` ON `ledger_entries` (`key`);--> statement-breakpoint
CREATE INDEX `ledger_entries_order` ON `ledger_entries` (`source`,`source_order_id`);--> statement-breakpoint
CREATE INDEX `ledger_entries_customer` ON `ledger_entries` (`customer_email`,`created_at`);--> statement-breakpoint
CREATE INDEX `ledger_entries_created` ON `ledger_entries` (`created_at`);--> statement-breakpoint
CREATE INDEX `ledger_entries_status` ON `ledger_entries` (`status`);
