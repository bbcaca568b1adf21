ALTER TABLE `api_tokens` ADD `grants` text;
