export const guidedTexts = {};
