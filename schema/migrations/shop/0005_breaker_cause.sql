ALTER TABLE `breaker` ADD `cause` text;
