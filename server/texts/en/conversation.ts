export const conversationTexts = { "chat.unsupported": "" };
