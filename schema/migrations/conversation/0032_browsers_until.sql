ALTER TABLE `conversations` ADD `browsers_until` integer;
