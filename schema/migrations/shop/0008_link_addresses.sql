DELETE FROM `chat_addresses` WHERE `conversation_id` LIKE '% link';
