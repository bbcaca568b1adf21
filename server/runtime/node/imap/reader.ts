import { setTimeout as sleep } from "node:timers/promises";
import type { ImapFlow } from "imapflow";
import type { ImapConfig } from "../../../../schema/config/mail.ts";
import type { ImapCursor } from "../../../../schema/stored/imap-cursor.ts";
import { Backoff, WAIT_FOR_STORE_MS } from "../../../ports/backoff.ts";
import type { Platform } from "../../../ports/platform.ts";
import type { WaysIn } from "../../../shop/ways-in/ways-in.ts";
import { cursorFor, SLACK_MS } from "./cursor.ts";
import { ImapFault, ImapServer } from "./imap-server.ts";
import { download, type Listed, listNew, renumber } from "./new-mail.ts";

/** With IDLE the server speaks up at once, and a look only shows that the connection lives. */
const LOOK_EVERY_MS = { idle: 60_000, polling: 5000 };
const FIRST_RETRY_MS = 1000;
const TRIES_BEFORE_STUCK = 3;
const STUCK_RETRY_MS = 300_000;

interface ReaderParts extends Pick<Platform, "fetch" | "log" | "disk"> {
  ways: WaysIn;
  /** Resolves once the mail is on the disk, and is safe to repeat. */
  receive(raw: Uint8Array, options: { tooLarge: boolean }): Promise<unknown>;
}

/**
 * Follows one IMAP folder. The cursor moves only past what is stored, so a crash repeats a mail and never loses one.
 * Its times are compared with the server's, so they are the machine's own.
 */
export class ImapReader {
  readonly #config: ImapConfig;
  readonly #parts: ReaderParts;
  readonly #server: ImapServer;
  readonly #stopped = new AbortController();
  readonly #backoff = new Backoff(FIRST_RETRY_MS);
  /** By UID. */
  readonly #failures = new Map<number, { count: number; at: number }>();
  #cursor: ImapCursor;
  #running: Promise<void> | undefined;
  #onFirstContact = (): void => {};

  constructor(config: ImapConfig, parts: ReaderParts) {
    this.#config = config;
    this.#parts = parts;
    this.#server = new ImapServer(config, parts.fetch);
    this.#cursor = cursorFor(config, parts.ways.imapCursor(), Date.now());
  }

  /** Resolves once the folder is open, or the first attempt has failed. */
  start(): Promise<void> {
    return new Promise((resolve) => {
      this.#onFirstContact = resolve;
      this.#running = this.#run();
    });
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    await this.#running;
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopped;
    while (!signal.aborted) {
      if (this.#parts.disk.isWritable()) await this.#connectOnce();
      this.#onFirstContact();
      const wait = this.#parts.disk.isWritable() ? this.#backoff.retryAt - Date.now() : WAIT_FOR_STORE_MS;
      await sleep(Math.max(wait, 0), null, { signal }).catch(() => {});
    }
  }

  async #connectOnce(): Promise<void> {
    const ended = new AbortController();
    const end = (): void => ended.abort();
    this.#stopped.signal.addEventListener("abort", end);
    try {
      // A new cursor is stored first, so that mail which arrives while the server refuses is not taken for old.
      this.#save({});
      await this.#follow(ended.signal);
    } catch (error) {
      // A full disk has a notice of its own.
      if (ended.signal.aborted || !this.#parts.disk.isWritable()) return;
      // Servers end connections as a matter of course, so one failure is no fault.
      if (this.#backoff.failing) this.#report(this.#server.describe(error));
      this.#backoff.fail(Date.now());
    } finally {
      this.#stopped.signal.removeEventListener("abort", end);
      end();
    }
  }

  async #follow(ended: AbortSignal): Promise<never> {
    const { client, folder } = await this.#server.open(ended);
    const numbering = `${this.#config.host.toLowerCase()}/${folder.uidValidity}`;
    if (numbering !== this.#cursor.numbering) {
      this.#save(await renumber(client, this.#cursor, numbering));
      this.#failures.clear();
    }
    this.#onFirstContact();

    let wake = new AbortController();
    client.on("exists", () => wake.abort()).on("close", () => wake.abort());
    const canIdle = client.capabilities.has("IDLE");
    for (;;) {
      // Before the look, so that news during it is not missed.
      wake = new AbortController();
      await this.#catchUp(client);
      this.#backoff.succeed();
      this.#report(describeStuck(this.#cursor.stuck));
      // The next command ends it.
      if (canIdle && !wake.signal.aborted) client.idle().catch(() => {});
      await sleep(canIdle ? LOOK_EVERY_MS.idle : LOOK_EVERY_MS.polling, null, { signal: wake.signal }).catch(() => {});
    }
  }

  async #catchUp(client: ImapFlow): Promise<void> {
    const startedAt = Date.now();
    await client.noop();
    if (!client.usable) throw new ImapFault("The IMAP server keeps closing the connection.");
    const { mails, lastUid } = await listNew(client, this.#cursor);
    for (const mail of mails) {
      const failure = await this.#take(client, mail);
      if (failure && failure.count < TRIES_BEFORE_STUCK) throw failure.error;
      this.#save({ lastUid: mail.uid, stuck: [...this.#cursor.stuck, ...(failure ? [mail] : [])] });
      // The mails after it must not be blamed for a connection that it took down.
      if (failure) throw failure.error;
    }
    const isReadAtStale = startedAt - this.#cursor.readAt > SLACK_MS;
    this.#save({ lastUid, ...(isReadAtStale && { readAt: startedAt }) });

    for (const mail of this.#cursor.stuck) {
      if (Date.now() - (this.#failures.get(mail.uid)?.at ?? 0) < STUCK_RETRY_MS) continue;
      const failure = await this.#take(client, mail);
      if (failure && !client.usable) throw failure.error;
      if (!failure) this.#save({ stuck: this.#cursor.stuck.filter(({ uid }) => uid !== mail.uid) });
    }
  }

  /** Null once it is stored, or needs no storing. Throws what is no fault of this mail. */
  async #take(client: ImapFlow, { uid }: Listed): Promise<{ count: number; error: unknown } | null> {
    try {
      const mail = await download(client, this.#cursor, uid);
      if (mail) await this.#store(mail.raw, mail.tooLarge);
      this.#failures.delete(uid);
      return null;
    } catch (error) {
      if (this.#stopped.signal.aborted || !this.#parts.disk.isWritable()) throw error;
      const count = (this.#failures.get(uid)?.count ?? 0) + 1;
      this.#failures.set(uid, { count, at: Date.now() });
      return { count, error };
    }
  }

  async #store(raw: Uint8Array, tooLarge: boolean): Promise<void> {
    try {
      await this.#parts.receive(raw, { tooLarge });
    } catch (error) {
      this.#parts.log("error", "A mail from IMAP could not be stored", { error });
      // The error's own message could quote the mail.
      throw new ImapFault("A mail could not be stored. The server's log has the cause.");
    }
  }

  #save(change: Partial<ImapCursor>): void {
    const cursor = { ...this.#cursor, ...change };
    this.#parts.ways.saveImapCursor(cursor);
    this.#cursor = cursor;
  }

  #report(fault: string | null): void {
    const { ways, log } = this.#parts;
    if (fault && !ways.imapFault) log("error", "Mail is waiting in the mailbox", { cause: fault });
    if (!fault && ways.imapFault) log("info", "The mailbox is being read again");
    ways.imapFault = fault;
  }
}

function describeStuck([first, ...more]: Listed[]): string | null {
  if (!first) return null;
  const arrival = `${new Date(first.arrivedAt).toISOString().slice(0, 16).replace("T", " at ")} UTC`;
  const others = more.length > 0 ? `, nor can ${more.length} more` : "";
  return `The mail that arrived on ${arrival} cannot be taken from the mailbox${others}. Other mail is read as usual. Answer it from your mail program, and move it out of the folder.`;
}
