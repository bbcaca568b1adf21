export const mailTexts = {};
