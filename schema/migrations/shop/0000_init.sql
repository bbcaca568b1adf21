CREATE TABLE `articles` (
	`number` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`title` text NOT NULL,
	`body` text NOT NULL,
	`url` text,
	`revision` integer DEFAULT 1 NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `articles_id_unique` ON `articles` (`id`);--> statement-breakpoint
CREATE TABLE `unanswered_questions` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`terms` text NOT NULL,
	`question` text NOT NULL,
	`count` integer NOT NULL,
	`last_asked_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `unanswered_questions_terms_unique` ON `unanswered_questions` (`terms`);--> statement-breakpoint
CREATE INDEX `unanswered_questions_by_time` ON `unanswered_questions` (`last_asked_at`);--> statement-breakpoint
CREATE TABLE `audit_log` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`staff_id` text NOT NULL,
	`staff_name` text NOT NULL,
	`action` text NOT NULL,
	`subject` text NOT NULL,
	`details` text NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `audit_log_staff` ON `audit_log` (`staff_id`);--> statement-breakpoint
CREATE INDEX `audit_log_subject` ON `audit_log` (`subject`);--> statement-breakpoint
CREATE TABLE `breaker` (
	`id` integer PRIMARY KEY NOT NULL,
	`fault` text NOT NULL,
	`chats` text NOT NULL,
	`retry_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `cap_changes` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`after_case` integer NOT NULL,
	`entry_seq` integer NOT NULL,
	`counts` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `cap_changes_case` ON `cap_changes` (`after_case`);--> statement-breakpoint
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
CREATE INDEX `cases_conversation` ON `cases` (`conversation_id`);--> statement-breakpoint
CREATE INDEX `cases_fingerprint` ON `cases` (`fingerprint`);--> statement-breakpoint
CREATE INDEX `cases_customer` ON `cases` (`customer_email`,`outcome`);--> statement-breakpoint
CREATE TABLE `chat_addresses` (
	`conversation_id` text NOT NULL,
	`email` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`conversation_id`, `email`)
);
--> statement-breakpoint
CREATE INDEX `chat_addresses_email` ON `chat_addresses` (`email`);--> statement-breakpoint
CREATE TABLE `conversation_index` (
	`number` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`mode` text NOT NULL,
	`customer_email` text,
	`rating` integer,
	`first_turn_at` integer NOT NULL,
	`last_turn_at` integer NOT NULL,
	`escalated_at` integer,
	`reopened_at` integer,
	`unanswered` integer DEFAULT false NOT NULL,
	`microdollars` integer DEFAULT 0 NOT NULL,
	`opening` text,
	`last_seq` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `conversation_index_id_unique` ON `conversation_index` (`id`);--> statement-breakpoint
CREATE INDEX `conversation_index_started` ON `conversation_index` (`first_turn_at`);--> statement-breakpoint
CREATE TABLE `model_spend` (
	`starts_at` integer PRIMARY KEY NOT NULL,
	`microdollars` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `model_usage` (
	`id` integer PRIMARY KEY NOT NULL,
	`conversation_id` text NOT NULL,
	`agent` text NOT NULL,
	`model` text NOT NULL,
	`calls` integer NOT NULL,
	`input_tokens` integer NOT NULL,
	`cache_write_tokens` integer NOT NULL,
	`cache_read_tokens` integer NOT NULL,
	`output_tokens` integer NOT NULL,
	`microdollars` integer NOT NULL,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `model_usage_at` ON `model_usage` (`at`);--> statement-breakpoint
CREATE TABLE `reported_turns` (
	`conversation_id` text NOT NULL,
	`turn_id` text NOT NULL,
	PRIMARY KEY(`conversation_id`, `turn_id`)
);
--> statement-breakpoint
CREATE TABLE `customer_flags` (
	`email` text PRIMARY KEY NOT NULL,
	`note` text NOT NULL,
	`staff_name` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`channel` text NOT NULL,
	`target` text NOT NULL,
	`payload` text NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`due_at` integer,
	`expires_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `deliveries_id_unique` ON `deliveries` (`id`);--> statement-breakpoint
CREATE INDEX `deliveries_target` ON `deliveries` (`channel`,`target`);--> statement-breakpoint
CREATE INDEX `deliveries_due` ON `deliveries` (`due_at`);--> statement-breakpoint
CREATE TABLE `delivery_log` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`ticket_id` text NOT NULL,
	`ticket_number` integer NOT NULL,
	`channel` text NOT NULL,
	`target` text NOT NULL,
	`host` text NOT NULL,
	`payload` text NOT NULL,
	`status` text NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`error` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `delivery_log_id_unique` ON `delivery_log` (`id`);--> statement-breakpoint
CREATE INDEX `delivery_log_status` ON `delivery_log` (`status`);--> statement-breakpoint
CREATE INDEX `delivery_log_updated` ON `delivery_log` (`updated_at`);--> statement-breakpoint
CREATE TABLE `gone_queues` (
	`target` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `codes` (
	`conversation_id` text PRIMARY KEY NOT NULL,
	`email` text NOT NULL,
	`digest` text NOT NULL,
	`delivery_id` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `codes_expiry` ON `codes` (`expires_at`);--> statement-breakpoint
CREATE TABLE `customers` (
	`id` text PRIMARY KEY NOT NULL,
	`email` text NOT NULL,
	`name` text,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `customers_email_unique` ON `customers` (`email`);--> statement-breakpoint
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
	`warehouse` text,
	`settled_by` text,
	`return_state` text,
	`received_at` text,
	`locale` text DEFAULT 'en' NOT NULL,
	`revision` integer DEFAULT 0 NOT NULL,
	`check_at` integer,
	`overdue` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `ledger_entries_id_unique` ON `ledger_entries` (`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `ledger_entries_key_unique` ON `ledger_entries` (`key`);--> statement-breakpoint
CREATE INDEX `ledger_entries_order` ON `ledger_entries` (`source`,`source_order_id`);--> statement-breakpoint
CREATE INDEX `ledger_entries_customer` ON `ledger_entries` (`customer_email`,`created_at`);--> statement-breakpoint
CREATE INDEX `ledger_entries_created` ON `ledger_entries` (`created_at`);--> statement-breakpoint
CREATE INDEX `ledger_entries_return` ON `ledger_entries` (`return_state`);--> statement-breakpoint
CREATE INDEX `ledger_entries_check` ON `ledger_entries` (`check_at`);--> statement-breakpoint
CREATE TABLE `missed_mails` (
	`conversation_id` text PRIMARY KEY NOT NULL,
	`through_seq` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `staff_presence` (
	`staff_id` text PRIMARY KEY NOT NULL,
	`seen_at` integer NOT NULL,
	`away` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `policy_drafts` (
	`staff_id` text NOT NULL,
	`position` integer NOT NULL,
	`base_version` integer NOT NULL,
	`json` text NOT NULL,
	PRIMARY KEY(`staff_id`, `position`)
);
--> statement-breakpoint
CREATE TABLE `policy_parts` (
	`version` integer NOT NULL,
	`position` integer NOT NULL,
	`json` text NOT NULL,
	PRIMARY KEY(`version`, `position`)
);
--> statement-breakpoint
CREATE TABLE `policy_versions` (
	`version` integer PRIMARY KEY NOT NULL,
	`author` text,
	`note` text,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `rate_hits` (
	`counter` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `rate_hits_counter` ON `rate_hits` (`counter`,`expires_at`);--> statement-breakpoint
CREATE INDEX `rate_hits_expiry` ON `rate_hits` (`expires_at`);--> statement-breakpoint
CREATE TABLE `sandbox_rows` (
	`sandbox_id` text NOT NULL,
	`kind` text NOT NULL,
	`position` integer NOT NULL,
	`json` text NOT NULL,
	PRIMARY KEY(`sandbox_id`, `kind`, `position`)
);
--> statement-breakpoint
CREATE TABLE `sandboxes` (
	`id` text PRIMARY KEY NOT NULL,
	`email` text,
	`source` text NOT NULL,
	`origin` text,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sandboxes_created` ON `sandboxes` (`created_at`);--> statement-breakpoint
CREATE TABLE `saved_replies` (
	`id` text PRIMARY KEY NOT NULL,
	`title` text NOT NULL,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `settings` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `api_tokens` (
	`id` text PRIMARY KEY NOT NULL,
	`digest` text NOT NULL,
	`staff_id` text NOT NULL,
	`name` text NOT NULL,
	`role` text NOT NULL,
	`created_at` integer NOT NULL,
	`last_used_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_tokens_digest_unique` ON `api_tokens` (`digest`);--> statement-breakpoint
CREATE TABLE `staff` (
	`id` text PRIMARY KEY NOT NULL,
	`email` text NOT NULL,
	`name` text NOT NULL,
	`role` text NOT NULL,
	`password_hash` text,
	`approval_limit` text,
	`active` integer DEFAULT true NOT NULL,
	`invited` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `staff_email_unique` ON `staff` (`email`);--> statement-breakpoint
CREATE TABLE `staff_tokens` (
	`digest` text PRIMARY KEY NOT NULL,
	`purpose` text NOT NULL,
	`staff_id` text,
	`issued_by` text,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `ticket_activity` (
	`id` integer PRIMARY KEY NOT NULL,
	`ticket_id` text NOT NULL,
	`type` text NOT NULL,
	`staff_id` text,
	`staff_name` text,
	`text` text,
	`at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `ticket_activity_ticket` ON `ticket_activity` (`ticket_id`);--> statement-breakpoint
CREATE TABLE `tickets` (
	`number` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`conversation_id` text,
	`status` text NOT NULL,
	`assignee_id` text,
	`assignee_name` text,
	`handoff` text NOT NULL,
	`entry_id` text,
	`decision` text,
	`waiting_since` integer,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tickets_id_unique` ON `tickets` (`id`);--> statement-breakpoint
CREATE INDEX `tickets_status` ON `tickets` (`status`,`number`);--> statement-breakpoint
CREATE INDEX `tickets_created` ON `tickets` (`created_at`);--> statement-breakpoint
CREATE INDEX `tickets_conversation` ON `tickets` (`conversation_id`,`status`);
--> statement-breakpoint
CREATE VIRTUAL TABLE `article_search` USING fts5(title, body, heading, tokenize = 'porter unicode61 remove_diacritics 2');
--> statement-breakpoint
CREATE VIRTUAL TABLE `conversation_search` USING fts5(customer, terms, tokenize = 'unicode61 remove_diacritics 2');
--> statement-breakpoint
CREATE INDEX ledger_entries_number ON ledger_entries (json_extract(action, '$.order.number') COLLATE NOCASE);
--> statement-breakpoint
CREATE INDEX ledger_entries_rare_status ON ledger_entries (status) WHERE status <> 'succeeded';
--> statement-breakpoint
CREATE INDEX ledger_entries_rare_kind ON ledger_entries (kind) WHERE kind <> 'refund';
--> statement-breakpoint
CREATE INDEX ledger_entries_by_staff ON ledger_entries (seq) WHERE approved_by IS NOT NULL;
--> statement-breakpoint
CREATE INDEX tickets_by_customer ON tickets (json_extract(handoff, '$.customer.email'), number);
--> statement-breakpoint
CREATE VIRTUAL TABLE `ticket_search` USING fts5(words, tokenize = 'unicode61 remove_diacritics 2');
