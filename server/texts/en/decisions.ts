export const decisionTexts = {};
