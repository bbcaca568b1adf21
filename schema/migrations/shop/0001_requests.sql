CREATE TABLE `requests` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`source` text NOT NULL,
	`source_order_id` text NOT NULL,
	`customer_email` text NOT NULL,
	`action` text NOT NULL,
	`state` text NOT NULL,
	`confirmed` integer NOT NULL,
	`hold` text,
	`ticket_id` text,
	`chats` text NOT NULL,
	`unverified_chat` text,
	`locale` text NOT NULL,
	`asked_at` integer NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `requests_id_unique` ON `requests` (`id`);
--> statement-breakpoint
CREATE INDEX `requests_order` ON `requests` (`source`,`source_order_id`);
--> statement-breakpoint
CREATE INDEX `requests_customer` ON `requests` (`customer_email`);
--> statement-breakpoint
ALTER TABLE `ledger_entries` ADD `request_id` text;
--> statement-breakpoint
ALTER TABLE `ledger_entries` ADD `received_by` text;
--> statement-breakpoint
ALTER TABLE `tickets` ADD `request_id` text;
--> statement-breakpoint
ALTER TABLE `tickets` ADD `revision` integer DEFAULT 1 NOT NULL;
--> statement-breakpoint
ALTER TABLE `tickets` ADD `shown_to` text DEFAULT '[]' NOT NULL;
--> statement-breakpoint
ALTER TABLE `tickets` ADD `locale` text DEFAULT 'en' NOT NULL;
--> statement-breakpoint
CREATE INDEX `ledger_entries_request` ON `ledger_entries` (`request_id`);
--> statement-breakpoint
CREATE INDEX `tickets_request` ON `tickets` (`request_id`);
--> statement-breakpoint
-- A return's refund, and a failed write that staff sent again, belong to the request of the entry before them.
UPDATE ledger_entries SET request_id = coalesce(
	(SELECT p.id FROM ledger_entries p WHERE p.key = ledger_entries.action ->> 'forReturn'),
	(SELECT p.id FROM ledger_entries p
		WHERE ledger_entries.ticket_id LIKE '%-failed' AND p.id = substr(ledger_entries.ticket_id, 1, length(ledger_entries.ticket_id) - 7)),
	id
);
--> statement-breakpoint
WITH RECURSIVE lineage (id, root) AS (
	SELECT id, id FROM ledger_entries WHERE request_id = id
	UNION ALL
	SELECT e.id, lineage.root FROM lineage JOIN ledger_entries e ON e.request_id = lineage.id AND e.id <> lineage.id
)
UPDATE ledger_entries SET request_id = lineage.root FROM lineage
WHERE lineage.id = ledger_entries.id AND lineage.root <> ledger_entries.request_id;
--> statement-breakpoint
-- A ticket belongs to the entry that it made or that it is about. One with only an action is a request of its own.
UPDATE tickets SET request_id = coalesce(
	(SELECT e.request_id FROM ledger_entries e WHERE e.key = 'ticket-' || tickets.id),
	(SELECT e.request_id FROM ledger_entries e WHERE e.id = tickets.entry_id),
	(SELECT e.request_id FROM ledger_entries e WHERE e.id = CASE
		WHEN tickets.id LIKE '%-failed' THEN substr(tickets.id, 1, length(tickets.id) - 7)
		WHEN tickets.id LIKE '%-received' THEN substr(tickets.id, 1, length(tickets.id) - 9)
		WHEN tickets.id LIKE '%-unsettled' THEN substr(tickets.id, 1, length(tickets.id) - 10)
	END),
	CASE WHEN handoff ->> '$.recommendedAction.action' IS NOT NULL THEN id END
);
--> statement-breakpoint
-- A payment in doubt whose ticket was resolved had nobody left to settle it.
UPDATE tickets SET status = 'open', assignee_id = NULL, assignee_name = NULL, waiting_since = updated_at
WHERE status = 'resolved' AND id IN (SELECT id || '-unsettled' FROM ledger_entries WHERE status IN ('pending', 'unknown'));
--> statement-breakpoint
-- A return whose refund staff declined has ended.
UPDATE ledger_entries SET return_state = 'cancelled', check_at = NULL
WHERE return_state = 'received'
	AND NOT EXISTS (SELECT 1 FROM ledger_entries r WHERE r.request_id = ledger_entries.request_id AND r.kind = 'refund' AND r.status <> 'failed')
	AND (SELECT t.status || t.decision FROM tickets t WHERE t.request_id = ledger_entries.request_id ORDER BY t.number DESC LIMIT 1) = 'resolveddeclined';
--> statement-breakpoint
-- Every other unfinished return is looked at again. The refund of one that has arrived goes to staff, as nothing says who let it in.
UPDATE ledger_entries SET check_at = coalesce(check_at, updated_at), overdue = overdue OR return_state = 'received'
WHERE return_state IN ('open', 'received') AND customer_email NOT LIKE '%@erased.invalid';
--> statement-breakpoint
INSERT INTO requests (id, source, source_order_id, customer_email, action, state, confirmed, ticket_id, chats, unverified_chat, locale, asked_at, created_at, updated_at)
SELECT id, source, source_order_id, customer_email, action,
	CASE
		WHEN unsettled THEN 'under_way'
		WHEN done THEN 'done'
		WHEN undecided IS NOT NULL AND return_state IS NOT 'open' AND return_state IS NOT 'cancelled' THEN 'with_staff'
		WHEN return_state IN ('open', 'received') THEN 'under_way'
		WHEN declined THEN 'declined'
		ELSE 'withdrawn'
	END,
	1,
	CASE
		WHEN unsettled THEN watching
		WHEN NOT done AND return_state IS NOT 'open' AND return_state IS NOT 'cancelled' THEN undecided
	END,
	CASE WHEN conversation_id IS NULL THEN '[]' ELSE json_array(conversation_id) END,
	unverified_chat, locale, asked_at, created_at, changed_at
FROM (
	SELECT latest.source, latest.source_order_id, latest.customer_email, latest.action, latest.return_state, latest.created_at AS asked_at,
		root.id, root.conversation_id, root.locale, root.created_at,
		(SELECT max(updated_at) FROM ledger_entries WHERE request_id = root.id) AS changed_at,
		EXISTS (SELECT 1 FROM ledger_entries WHERE request_id = root.id AND status IN ('pending', 'unknown')) AS unsettled,
		EXISTS (SELECT 1 FROM ledger_entries WHERE request_id = root.id AND status = 'succeeded' AND coalesce(return_state, 'refunded') = 'refunded') AS done,
		EXISTS (SELECT 1 FROM tickets WHERE request_id = root.id AND decision = 'declined') AS declined,
		(SELECT id FROM tickets WHERE request_id = root.id AND status <> 'resolved' AND entry_id IS NULL AND id NOT LIKE '%-unsettled' ORDER BY number DESC LIMIT 1) AS undecided,
		(SELECT id FROM tickets WHERE request_id = root.id AND status <> 'resolved' AND id LIKE '%-unsettled' ORDER BY number DESC LIMIT 1) AS watching,
		(SELECT conversation_id FROM tickets WHERE id = root.ticket_id AND root.conversation_id IS NULL) AS unverified_chat
	FROM ledger_entries root
	JOIN ledger_entries latest ON latest.seq = (SELECT max(seq) FROM ledger_entries WHERE request_id = root.id AND action ->> 'forReturn' IS NULL)
	WHERE root.request_id = root.id
	ORDER BY root.seq
);
--> statement-breakpoint
INSERT INTO requests (id, source, source_order_id, customer_email, action, state, confirmed, ticket_id, chats, locale, asked_at, created_at, updated_at)
SELECT id, handoff ->> '$.recommendedAction.action.order.source', handoff ->> '$.recommendedAction.action.order.id',
	coalesce(handoff ->> '$.customer.email', handoff ->> '$.identityCheck.email', ''),
	handoff -> '$.recommendedAction.action',
	CASE WHEN status <> 'resolved' THEN 'with_staff' WHEN decision = 'declined' THEN 'declined' ELSE 'withdrawn' END,
	handoff ->> 'reason' IN ('needs_approval', 'source_failure'),
	CASE WHEN status <> 'resolved' THEN id END,
	CASE WHEN conversation_id IS NULL THEN '[]' ELSE json_array(conversation_id) END,
	'en', created_at, created_at, updated_at
FROM tickets
WHERE request_id = id AND id NOT IN (SELECT id FROM requests)
ORDER BY number;
--> statement-breakpoint
-- A ticket stayed open when a later try went through.
UPDATE tickets SET status = 'resolved', waiting_since = NULL
WHERE status <> 'resolved' AND entry_id IS NOT NULL
	AND request_id IN (SELECT id FROM requests WHERE state = 'done')
	AND handoff ->> 'reason' IN ('needs_approval', 'source_failure') AND json_array_length(handoff, '$.openConcerns') = 0
	AND NOT EXISTS (SELECT 1 FROM ticket_activity WHERE ticket_id = tickets.id AND type = 'replied')
	AND NOT EXISTS (SELECT 1 FROM conversation_index WHERE id = tickets.conversation_id AND mode <> 'agent');
