/** The default policy's wording, letter for letter. It is translated for as long as a shop leaves it unchanged. */
export const policyTexts = {
  "policy.starter.track": "Where is my order?",
  "policy.starter.refund": "I need a refund",
  "policy.starter.returns": "What is your return policy?",
  "policy.finalSale.name": "Final sale",
  "policy.finalSale.explanation": "Items marked final sale cannot be refunded, returned or exchanged.",
};
