import type { LiveEvent, StoredEvent } from "../../schema/events.ts";
import type { Result } from "../../schema/result.ts";
import type { ChatHost } from "../loader/contract.ts";
import type { Session } from "../loader/session-store.ts";
import { followStream } from "../shared/event-stream.ts";
import { type Call, createTransport } from "./transport.ts";

export interface ConnectionListener {
  /** `expired`: the server no longer knows the token. `replaced`: a sign-out, or another person. */
  onEnded(cause: "expired" | "replaced"): void;
  onResuming(): void;
  onHistory(events: StoredEvent[]): void;
  onEvent(event: StoredEvent | LiveEvent): void;
  onHealth(connected: boolean): void;
}

export interface Connection {
  /** Calls go out one at a time, in order. The first one starts the conversation. */
  call(call: Call): Promise<Result<unknown>>;
  identify(identityToken: string): void;
  /** Drops the conversation that the loader has just ended. */
  reset(): void;
}

const DONE = { ok: true, value: null } as const;

/** Owns the conversation's token, the shop's identity token and the one event stream. */
export function createConnection(host: ChatHost, listener: ConnectionListener): Connection {
  const { sessions } = host;
  const transport = createTransport(host.baseUrl);
  let session: Session | null = null;
  let following = new AbortController();
  let identityToken = host.identityToken;
  let presentedToken: string | null = null;
  let queue: Promise<unknown> = Promise.resolve();
  /** Rises when the person may have changed, so that calls still queued for the earlier one are dropped. */
  let visitor = 0;

  function leave(cause: "expired" | "replaced"): void {
    following.abort();
    if (session && sessions.read()?.id === session.id) sessions.write(null);
    session = presentedToken = null;
    if (cause === "replaced") visitor++;
    listener.onEnded(cause);
  }

  function rejectIdentity(reason: string): void {
    console.error(`Handrail refused the identity token: ${reason}`);
    identityToken = null;
  }

  /** Runs before any read or write, so that one customer never sees or continues another's chat. */
  async function presentIdentity(current: Session): Promise<Result<unknown>> {
    const token = identityToken;
    if (!token || token === presentedToken) return DONE;
    const result = await transport.call(current, { path: "/identity", body: { identityToken: token } });
    if (session !== current) return result;
    if (result.ok) presentedToken = token;
    else if (result.error.code === "different_customer") leave("replaced");
    else if (result.error.code === "invalid_token" || result.error.issues) {
      rejectIdentity(result.error.message);
      return DONE;
    }
    return result;
  }

  function follow(current: Session, isNew: boolean): void {
    session = current;
    following = new AbortController();
    const { signal } = following;
    let cursor = isNew ? 0 : null;
    if (!isNew) listener.onResuming();

    async function catchUp(): Promise<Result<unknown>> {
      const identified = await presentIdentity(current);
      if (!identified.ok || cursor !== null) return identified;
      const history = await transport.call<{ items: StoredEvent[] }>(current, { method: "GET", path: "/events" });
      if (history.ok && !signal.aborted) {
        cursor = history.value.items.at(-1)?.seq ?? 0;
        listener.onHistory(history.value.items);
      }
      return history;
    }

    followStream<StoredEvent | LiveEvent>({
      signal,
      async connect(attempt: AbortSignal): Promise<Response> {
        const caughtUp = await catchUp();
        if (caughtUp.ok) return transport.stream(current, cursor ?? 0, attempt);
        if (caughtUp.error.code === "unauthorized" && !signal.aborted) leave("expired");
        throw caughtUp.error;
      },
      onData(event: StoredEvent | LiveEvent): void {
        if ("seq" in event) {
          if (event.seq <= (cursor ?? 0)) return;
          cursor = event.seq;
        }
        listener.onEvent(event);
      },
      onHealth: listener.onHealth,
      onRefused: () => leave("expired"),
    });
  }

  /** Another tab may have started or ended the conversation. */
  function adoptStored(): void {
    const stored = sessions.read();
    if (stored?.id === session?.id) return;
    if (session) leave("replaced");
    if (stored) follow(stored, false);
  }

  async function start(caller: number): Promise<Result<unknown>> {
    const token = identityToken;
    const started = await transport.start(token);
    if (caller !== visitor) return started;
    if (started.ok) {
      presentedToken = token;
      sessions.write(started.value);
      if (session) leave("expired");
      follow(started.value, true);
    } else if (token && (started.error.code === "invalid_token" || started.error.issues)) {
      rejectIdentity(started.error.message);
      return start(caller);
    }
    return started;
  }

  async function perform(call: Call, caller: number): Promise<Result<unknown>> {
    const ready = session || caller !== visitor ? DONE : await start(caller);
    if (!ready.ok) return ready;
    const current = session;
    if (!current || caller !== visitor) return { ok: false, error: { code: "replaced", message: "" } };
    const identified = await presentIdentity(current);
    const result = identified.ok ? await transport.call(current, call) : identified;
    if (!result.ok && result.error.code === "unauthorized" && session === current) leave("expired");
    return result;
  }

  addEventListener("storage", adoptStored, { signal: host.signal });
  host.signal.addEventListener("abort", () => {
    visitor++;
    following.abort();
  });
  adoptStored();

  return {
    call(call: Call): Promise<Result<unknown>> {
      const caller = visitor;
      const result = queue.then(() => perform(call, caller));
      queue = result;
      return result;
    },
    identify(token: string): void {
      identityToken = token;
      if (session) presentIdentity(session);
    },
    reset(): void {
      identityToken = null;
      leave("replaced");
    },
  };
}
