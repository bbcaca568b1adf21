import { and, desc, isNull, lt } from "drizzle-orm";
import type { Database } from "../../../schema/database.ts";
import { conversationIndex as chats } from "../../../schema/tables/shop/conversation-index.ts";
import type { ConversationApi } from "../../ports/conversation-api.ts";
import type { ShopContext, Timed } from "../context.ts";
import { readSetting, writeSetting } from "../setting-rows.ts";
import { noteAddress } from "./holdings.ts";

const PLACE = "contactsUnreadBelow";
const SLICE = 25;
const BETWEEN_SLICES = 250;
const LEASE = 60_000;

/** The chats from this number in the index upwards need no asking. Zero: none does. */
export function contactsUnreadBelow(db: Database): number {
  return Number(readSetting(db, PLACE) ?? Number.MAX_SAFE_INTEGER);
}

export function setContactsUnreadBelow(db: Database, number: number): void {
  writeSetting(db, PLACE, String(number));
}

/**
 * A migration that SQL cannot make. Version 0.1 kept a contact address in its chat's store alone, so the Shop asks each
 * chat that has no owner, once, newest first.
 */
export class EarlierContacts implements Timed {
  readonly #context: ShopContext;
  readonly #conversation: (id: string) => Pick<ConversationApi, "contactAddress">;
  #dueAt: number | null;

  constructor(context: ShopContext, conversation: (id: string) => Pick<ConversationApi, "contactAddress">) {
    this.#context = context;
    this.#conversation = conversation;
    const { db, now } = context.platform;
    if (contactsUnreadBelow(db) > 0 && this.#unread().length === 0) setContactsUnreadBelow(db, 0);
    this.#dueAt = contactsUnreadBelow(db) > 0 ? now() : null;
  }

  nextDue(): number | null {
    return this.#dueAt;
  }

  async runDue(): Promise<void> {
    const { now } = this.#context.platform;
    if (this.#dueAt === null || this.#dueAt > now()) return;
    this.#dueAt = now() + LEASE;
    this.#dueAt = (await this.#readSlice()) ? null : now() + BETWEEN_SLICES;
  }

  /** Reads on for up to `ms`. False if chats are left to ask. */
  async finishWithin(ms: number): Promise<boolean> {
    const { now } = this.#context.platform;
    const deadline = now() + ms;
    while (this.#dueAt !== null && !(await this.#readSlice())) if (now() >= deadline) return false;
    return true;
  }

  /** True when it was the last. */
  async #readSlice(): Promise<boolean> {
    const { db, transaction } = this.#context.platform;
    const slice = this.#unread();
    const found = await Promise.all(
      slice.map(async ({ id }) => ({ id, email: await this.#conversation(id).contactAddress() })),
    );
    const next = slice[SLICE - 1]?.number ?? 0;
    transaction(() => {
      for (const { id, email } of found) if (email) noteAddress(this.#context, id, email);
      setContactsUnreadBelow(db, Math.min(next, contactsUnreadBelow(db)));
    });
    return next === 0;
  }

  #unread(): { id: string; number: number }[] {
    const { db } = this.#context.platform;
    return db
      .select({ id: chats.id, number: chats.number })
      .from(chats)
      .where(and(isNull(chats.customerEmail), lt(chats.number, contactsUnreadBelow(db))))
      .orderBy(desc(chats.number))
      .limit(SLICE)
      .all();
  }
}
