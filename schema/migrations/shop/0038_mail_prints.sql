ALTER TABLE `sent_mails` ADD `print` text DEFAULT '' NOT NULL;
