export const mailTexts = {
  "mail.code.subject": "Your verification code",
  "mail.code.intro": "Enter this code in the support chat to show that this address is yours:",
  "mail.code.expiry": "It works once, for {minutes} minutes, and only in the chat that asked for it.",
  "mail.code.warning": "If you did not ask for a code, ignore this mail. Do not give the code to anyone.",
};
