import type { Handrail } from "./handrail.ts";

/** A new customer picks "Ask a question" in guided mode, and asks it. */
export async function askArticles(handrail: Handrail, question: string) {
  const chat = await handrail.chat();
  await chat.say("Ask a question");
  return chat.say(question);
}
