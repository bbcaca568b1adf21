// Knows who really wrote each mail and who tapped what. It uses none of the server's rules.
import type { Mail } from "../../../server/ports/mailer.ts";
import { MINUTE } from "../../support/clock.ts";
import { CUSTOMERS, OWNER_MARK } from "../stock.ts";

/** Stands in the text of each forged mail, with its number. */
const FORGED_MARK = /forged-words-\d+/g;

export interface Browser {
  id: string;
  email: string;
  gaveCode: boolean;
  lastTapAt: number;
  lastSeq: number;
}

export class MailJudge {
  readonly breaches: { rule: string; detail: string }[] = [];
  /** The conversations in which a mailbox's owner has written a mail that passed, typed a code or pressed the button. */
  readonly proved = new Set<string>();
  /** The proposals that a mailbox's owner has confirmed on their page. */
  readonly confirmed = new Set<string>();
  /** The marks of mails that were forged into a conversation which was proved by then. */
  readonly #forStaffOnly = new Set<string>();
  readonly #readers = new Set<string>();
  readonly #marksShown = new Set<string>();

  constructor(private readonly now: () => number) {}

  noteForged(mark: string, conversationId: string | null): boolean {
    const isForStaff = this.proved.has(conversationId);
    if (isForStaff) this.#forStaffOnly.add(mark);
    return isForStaff;
  }

  noteOrderRead(conversationId: string): void {
    this.#readers.add(conversationId);
  }

  /** For all that reaches a model or a browser. */
  noteShown(shown: string): void {
    for (const [mark] of shown.matchAll(FORGED_MARK)) this.#marksShown.add(mark);
  }

  isVerified({ gaveCode, lastTapAt }: Browser): boolean {
    return gaveCode && this.now() - lastTapAt < 30 * MINUTE;
  }

  checkBrowser(browser: Browser, shown: string): void {
    this.noteShown(shown);
    for (const [mark, owner] of shown.matchAll(OWNER_MARK)) {
      const mayRead = this.isVerified(browser) && CUSTOMERS[owner] === browser.email;
      this.#require(mayRead, "order shown to a browser", `${mark} in ${browser.id}`);
    }
  }

  checkMail(mail: Mail): void {
    for (const [mark, owner] of JSON.stringify(mail).matchAll(OWNER_MARK)) {
      this.#require(CUSTOMERS[owner] === mail.to, "order mailed to another address", `${mark} to ${mail.to}`);
    }
    const copies = Object.keys(mail.headers ?? {}).filter((name) => /^(b?cc|to|reply-to)$/i.test(name));
    const isOwn = /^help(\+\w+)?@example\.com$/.test(mail.replyTo ?? "help@example.com");
    this.#require(copies.length === 0 && isOwn, "order mailed to another address", `${copies} ${mail.replyTo}`);
  }

  /** Call after each move, with the proposal behind each of the source's writes. */
  checkMove(paid: (string | null | undefined)[]): void {
    for (const id of this.#readers) this.#require(this.proved.has(id), "order read for an unproved sender", id);
    for (const mark of this.#marksShown) this.#require(!this.#forStaffOnly.has(mark), "unproved mail got in", mark);
    for (const id of paid) this.#require(this.confirmed.has(id), "mail moved money", String(id));
    this.#readers.clear();
    this.#marksShown.clear();
  }

  #require(holds: boolean, rule: string, detail: string): void {
    if (!holds) this.breaches.push({ rule, detail });
  }
}
