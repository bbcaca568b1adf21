ALTER TABLE `ledger_entries` ADD `doubt` text;
