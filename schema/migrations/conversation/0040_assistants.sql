ALTER TABLE `conversations` ADD `assistant` text;
