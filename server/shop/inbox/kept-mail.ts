import { randomUUID } from "node:crypto";
import { and, desc, eq, inArray, lt, lte, min, ne } from "drizzle-orm";
import type { MailAttachment, ReceivedMail, WholeMail } from "../../../schema/api/inbox.ts";
import type { Page, PageQuery, StaffMember } from "../../../schema/api/staff.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { type MailRow, inboundMails as mails } from "../../../schema/tables/shop/inbox.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import type { Audit } from "../audit/audit.ts";
import type { ShopContext, Timed } from "../context.ts";
import { noteAddress } from "../privacy/holdings.ts";
import { explain } from "./causes.ts";
import { deleteMails, fileParts, ORIGINAL, readFile } from "./files.ts";
import type { Inbox } from "./inbox.ts";
import type { MailTickets } from "./mail-tickets.ts";

const KEPT_MS = 30 * DAY_MS;
const SLICE = 25;
const SET_ASIDE = eq(mails.state, "set_aside");
const NO_SUCH_MAIL = fail("not_found", "There is no such mail. One that is set aside is deleted after 30 days.");

function view(row: MailRow): ReceivedMail {
  const { id, address, name, subject, text, proof, state, cause, conversationId, ticketId, receivedAt } = row;
  return {
    id,
    receivedAt: new Date(receivedAt).toISOString(),
    from: address ? { address, name } : null,
    subject,
    text,
    proof,
    state,
    cause,
    explanation: explain(row),
    conversationId,
    ticketId,
    keptUntil: state === "set_aside" ? new Date(receivedAt + KEPT_MS).toISOString() : null,
    attachments: row.attachments.map(({ isEvidence: _, ...attachment }) => attachment),
  };
}

interface Parts {
  inbox: Inbox;
  mailTickets: MailTickets;
  audit: Audit;
}

/** The stored mails as staff read them. Those that are set aside go after 30 days. */
export class KeptMail implements Timed {
  readonly freesRoom = true;
  readonly #platform: ShopContext["platform"];
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#platform = context.platform;
    this.#parts = parts;
  }

  /** Oldest first. */
  inConversation(conversationId: string): ReceivedMail[] {
    const own = and(eq(mails.conversationId, conversationId), ne(mails.state, "set_aside"));
    return this.#platform.db.select().from(mails).where(own).orderBy(mails.number).all().map(view);
  }

  /** Newest first. */
  setAside({ cursor, limit }: PageQuery): Page<ReceivedMail> {
    const { db } = this.#platform;
    const numbers = db
      .select({ number: mails.number })
      .from(mails)
      .where(and(SET_ASIDE, cursor ? lt(mails.number, Number(cursor)) : undefined))
      .orderBy(desc(mails.number))
      .limit(limit + 1);
    const rows = db.select().from(mails).where(inArray(mails.number, numbers)).orderBy(desc(mails.number)).all();
    return {
      items: rows.slice(0, limit).map(view),
      next: rows.length > limit ? String(rows[limit - 1]?.number) : null,
    };
  }

  whole(id: string): Result<WholeMail, "not_found"> {
    const row = this.#row(id);
    if (!row) return NO_SUCH_MAIL;
    return ok({ ...view(row), original: new TextDecoder().decode(readFile(this.#platform.db, id, ORIGINAL)) });
  }

  attachment(id: string, index: number): Result<MailAttachment & { parts: Iterable<Uint8Array> }, "not_found"> {
    const attachment = this.#row(id)?.attachments[index];
    if (!attachment) return fail("not_found", "There is no such attachment.");
    return ok({ ...attachment, parts: fileParts(this.#platform.db, id, index) });
  }

  /** It becomes a conversation with a ticket, and gets no automatic answer. A repeat gives the same one. */
  async restore(id: string, by: StaffMember): Promise<Result<ReceivedMail, "not_found" | "conflict">> {
    const { db, transaction } = this.#platform;
    const { inbox, mailTickets, audit } = this.#parts;
    const row = this.#row(id);
    if (!row) return NO_SUCH_MAIL;
    if (row.state !== "set_aside" && row.cause !== "restored") return fail("conflict", "This mail is not set aside.");
    const conversationId = row.conversationId ?? randomUUID();
    if (row.state === "set_aside") {
      transaction(() => {
        const restored = { state: "waiting", cause: "restored", conversationId, ticketId: null } as const;
        db.update(mails).set(restored).where(eq(mails.id, id)).run();
        audit.record(by, "mail.restored", id, { cause: row.cause });
        // A bounce quotes what was written to a customer, so their erasure must find its conversation.
        if (row.concerns) noteAddress(this.#context, conversationId, row.concerns);
        inbox.dispatch(id, conversationId, row.address);
      });
    }
    await inbox.delivered(conversationId);
    const now = this.#row(id);
    return now ? ok({ ...view(now), ticketId: mailTickets.openIn(conversationId)?.id ?? null }) : NO_SUCH_MAIL;
  }

  nextDue(): number | null {
    const oldest = this.#platform.db
      .select({ at: min(mails.receivedAt) })
      .from(mails)
      .where(SET_ASIDE)
      .get()?.at;
    return oldest ? oldest + KEPT_MS : null;
  }

  runDue(): void {
    const { db, now, transaction } = this.#platform;
    const isOld = and(SET_ASIDE, lte(mails.receivedAt, now() - KEPT_MS));
    const ids = db
      .select({ id: mails.id })
      .from(mails)
      .where(isOld)
      .limit(SLICE)
      .all()
      .map(({ id }) => id);
    if (ids.length > 0) transaction(() => deleteMails(db, inArray(mails.id, ids)));
  }

  #row(id: string): MailRow | undefined {
    return this.#platform.db.select().from(mails).where(eq(mails.id, id)).get();
  }
}
