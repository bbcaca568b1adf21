CREATE VIRTUAL TABLE `conversation_search` USING fts5(terms, tokenize = 'porter unicode61 remove_diacritics 2');
