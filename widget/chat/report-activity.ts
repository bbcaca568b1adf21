import type { ChatHost } from "../loader/contract.ts";
import { createSlot } from "../loader/storage.ts";
import type { ChatStore } from "./store.ts";

/** Tells the page of new messages, and keeps the unread count. What one tab has shown is read in all. */
export function reportActivity(store: ChatStore, host: ChatHost): void {
  const { signal } = host;
  const lastRead = createSlot<[conversationId: string | undefined, seq: number]>(
    "localStorage",
    `handrail:read:${host.baseUrl}`,
  );

  function count(): void {
    const id = host.sessions.read()?.id;
    const [readIn, seq] = lastRead.read() ?? [];
    const after = (readIn === id && seq) || 0;
    const unread = store.events
      .peek()
      .filter((event) => event.type === "message" && event.author !== "customer" && event.seq > after);
    const latest = !host.container.hidden && !document.hidden && unread.at(-1);
    if (latest) lastRead.write([id, latest.seq]);
    host.setUnread(latest ? 0 : unread.length);
  }

  store.events.subscribe(count);
  store.arrived.subscribe((event) => {
    if (event?.type === "message") host.emit("message", { author: event.author, text: event.text });
  });
  host.on("open", count);
  for (const type of ["storage", "visibilitychange"]) addEventListener(type, count, { signal });
}
