import type { Handrail } from "./handrail.ts";
import { succeeded } from "./http.ts";

/** The mails that have reached a conversation, oldest first. */
export async function takenMails({ staff }: Handrail) {
  const conversations = (await succeeded(staff.get("/v1/chats"))).items.map(({ id }) => id);
  const lists = await Promise.all(conversations.map((id) => succeeded(staff.get(`/v1/conversations/${id}/mail`))));
  return lists.flatMap(({ items }) => items).sort((a, b) => a.receivedAt.localeCompare(b.receivedAt));
}

export async function mailedWords(handrail: Handrail) {
  return (await takenMails(handrail)).map(({ text }) => text);
}
