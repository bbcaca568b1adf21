import { createSlot, type Slot } from "./storage.ts";

export interface Session {
  id: string;
  token: string;
}

export interface SessionStore extends Slot<Session> {
  end(): void;
}

/** Part of the loader, so that a logout which leaves the page at once still ends the chat. */
export function createSessionStore(baseUrl: string): SessionStore {
  const slot = createSlot<Session>("localStorage", `handrail:session:${baseUrl}`);
  return {
    ...slot,
    end(): void {
      const session = slot.read();
      // The draft and unsent messages, which the chat keeps.
      createSlot("sessionStorage", `handrail:words:${baseUrl}`).write(null);
      if (!session) return;
      slot.write(null);
      fetch(`${baseUrl}/v1/conversations/${session.id}/token`, {
        method: "DELETE",
        headers: { Authorization: `Bearer ${session.token}` },
        keepalive: true,
      }).catch(() => {
        // This browser no longer holds the token, and the server lets it lapse.
      });
    },
  };
}
