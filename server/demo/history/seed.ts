import { eq } from "drizzle-orm";
import { configSchema } from "../../../schema/config/config.ts";
import type { Database } from "../../../schema/database.ts";
import type { Action } from "../../../schema/domain/action.ts";
import type { Handoff } from "../../../schema/domain/handoff-fields.ts";
import type { ReturnState } from "../../../schema/domain/ledger.ts";
import { conversationIndex } from "../../../schema/tables/shop/conversation-index.ts";
import type { StoredArrival } from "../../../schema/tables/shop/ledger.ts";
import { ledgerEntries } from "../../../schema/tables/shop/ledger.ts";
import { ticketActivity, tickets } from "../../../schema/tables/shop/tickets.ts";
import { recommend } from "../../conversation/handoff/recommendation.ts";
import { DAY_MS } from "../../normalize/calendar.ts";
import { NO_OWN_ACTIONS } from "../../ports/own-action.ts";
import type { TurnReport } from "../../ports/shop-api.ts";
import { endingOf } from "../../rules/chat-ending.ts";
import { priceParcel } from "../../rules/returns/parts.ts";
import { amountOfAction } from "../../rules/stake.ts";
import { recordTurn } from "../../shop/chats/chat-reports.ts";
import { markCarriedOut, recordCapChange } from "../../shop/ledger/cases.ts";
import { addRequestOf } from "../../shop/requests/rows.ts";
import { Shop, type ShopOptions } from "../../shop/shop.ts";
import { recordSampleCase } from "./cases.ts";
import { auditSampleTicket, logSampleDelivery, SAMPLE_STAFF, seedSavedReplies } from "./console-samples.ts";
import { seedMail, seedSetAsideMail } from "./mails.ts";
import { type SampleChat, type SceneName, sampleChat } from "./scenes.ts";
import { sampleEvents } from "./transcript.ts";

const MINUTE = 60_000;
const DAYS = 28;

/** Played in a loop. Its length is prime, so that no two days in a row look alike. */
const ROTATION =
  "parcel kettle returns lamp parcel silent returns mug throw person returns apron parcel pot returns wholesale parcel".split(
    " ",
  ) as SceneName[];

/** Each with the minutes that it has waited. */
const WAITING: [SceneName, number][] = [
  ["openPot", 95],
  ["openWholesale", 40],
  ["openApron", 12],
];

/**
 * Fills a new demo store with four weeks of made-up chats and a few open tickets. The weeks end before today, so
 * they count toward no daily cap.
 */
export function seedHistory(options: ShopOptions): void {
  const { db, now, transaction } = options.platform;
  if (db.select({ id: conversationIndex.id }).from(conversationIndex).limit(1).get()) return;
  const today = now();
  let clock = today;
  // A Shop with a clock of its own and no webhook or help desk, so that no sample leaves the store.
  const platform = { ...options.platform, now: (): number => clock, wakeAt: (): void => {} };
  const context = {
    platform,
    config: configSchema.parse({ demo: true }),
    orders: options.orders,
    ownActions: NO_OWN_ACTIONS,
    rearm: (): void => {},
  };
  const shop = new Shop({ ...options, ...context, mailer: null });
  shop.close();

  function play(name: SceneName, at: number, serial: number): void {
    const chat = sampleChat(name, at);
    clock = at;
    seedMail(db, chat);
    recordTurn(context, turnOf(chat, serial));
    recordSampleCase(db, shop.policies.current(), chat, serial);
    const handoff = handoffOf(chat);
    const referral = handoff && { id: chat.id, conversationId: chat.id, handoff };
    if (referral && chat.waiting) shop.referrals.refer(referral);
    else if (referral) shop.tickets.open(referral);
    const ticket = shop.tickets.get(chat.id);
    if (ticket.ok) logSampleDelivery(db, ticket.value);
    if (chat.waiting) return;
    if (handoff) resolve(db, chat, serial);
    else enter(db, chat, at, null);
  }

  transaction(() => {
    let serial = 0;
    for (let day = DAYS; day > 0; day--) {
      const chats = 2 + ((day * day) % 5) + (day % 2);
      for (let left = chats; left > 0; left--, serial++) {
        play(ROTATION[serial % ROTATION.length] ?? "parcel", today - day * DAY_MS - (60 + left * 47) * MINUTE, serial);
      }
      if (day === 9) seedReturn(db, today - day * DAY_MS);
    }
    seedSavedReplies(db);
    seedSetAsideMail(db, today - 300 * MINUTE);
    for (const [name, minutes] of WAITING) play(name, today - minutes * MINUTE, 1);
  });
}

function turnOf(chat: SampleChat, serial: number): TurnReport {
  const events = sampleEvents(chat);
  const tokens = { inputTokens: 0, cacheWriteTokens: 0, cacheReadTokens: 0, outputTokens: 0 };
  const used = { ...tokens, model: "sample", calls: 1 };
  return {
    conversationId: chat.id,
    turnId: chat.id,
    mode: chat.waiting ? "queued" : "agent",
    customerEmail: chat.customer?.email ?? null,
    rating: serial % 3 === 0 && !chat.unanswered ? [5, 4, 5, 3, 5, 4, 5, 2][serial % 8] : undefined,
    usage: [
      { ...used, agent: "router", microdollars: 900 },
      { ...used, agent: chat.specialist, microdollars: chat.action ? 24_000 : 9000 },
    ],
    ending: endingOf(events, []),
    messages: events.filter((event) => event.type === "message"),
    lastSeq: events.length,
  };
}

function ownerOf({ customer, mail }: SampleChat): Pick<Handoff, "customerId" | "customer"> {
  if (!customer) return { customerId: null, customer: null };
  return {
    customerId: customer.id,
    customer: { email: customer.email, name: customer.name, verifiedBy: mail ? "dmarc" : "code" },
  };
}

function handoffOf(chat: SampleChat): Handoff | null {
  const { id, handoff, action, lines, waiting } = chat;
  if (!handoff) return null;
  return {
    ...handoff,
    ...ownerOf(chat),
    ...(action ? amountOfAction(action) : { amount: null }),
    recommendedAction: recommend(action ? "refund" : "reply", action),
    orderId: action?.order.number ?? null,
    order: action && waiting ? action.order : null,
    evidence: [{ kind: "message", text: lines[0], ref: `${id}-0` }],
    attempted: [],
    openConcerns: [],
    priority: "normal",
  };
}

/** Written straight to the tables, as the Shop would also tell the chat and mail the customer. */
function resolve(db: Database, chat: SampleChat, serial: number): void {
  const { id, action } = chat;
  const at = chat.at + (3 + ((serial * 7) % 31)) * MINUTE;
  const paid = action !== null && serial % 5 !== 0;
  const text = action ? "Sample: the photo shows no damage, so we cannot refund this." : "Sample: yes, we can do that.";
  const step = { ticketId: id, staffId: SAMPLE_STAFF.id, staffName: SAMPLE_STAFF.name, at };
  db.insert(ticketActivity)
    .values(
      paid
        ? [{ ...step, type: "approved" }]
        : [
            { ...step, type: "replied", text },
            { ...step, type: "resolved" },
          ],
    )
    .run();
  db.update(tickets)
    .set({
      status: "resolved",
      waitingSince: null,
      assigneeId: SAMPLE_STAFF.id,
      assigneeName: SAMPLE_STAFF.name,
      entryId: paid ? id : null,
      decision: action && (paid ? "followed" : "declined"),
      updatedAt: at,
    })
    .where(eq(tickets.id, id))
    .run();
  auditSampleTicket(db, id, paid ? "approved" : "resolved", at);
  if (paid) enter(db, chat, at, SAMPLE_STAFF.name);
  if (!action && serial % 4 === 0)
    db.update(conversationIndex).set({ reopenedAt: at }).where(eq(conversationIndex.id, id)).run();
}

/** One that was called off, as an open one would be looked for in an order API that does not have it. */
function seedReturn(db: Database, at: number): void {
  const chat = sampleChat("kettle", at);
  enter(
    db,
    { ...chat, action: chat.action && { ...chat.action, kind: "return", reason: "changed_mind" } },
    at,
    null,
    "cancelled",
  );
}

function enter(
  db: Database,
  chat: SampleChat,
  at: number,
  approvedBy: string | null,
  returnEnd: ReturnState = "refunded",
): void {
  const { id, action, customer } = chat;
  if (!action || !customer) return;
  const paidBySource = action.kind === "return" && returnEnd === "refunded";
  const entry = db
    .insert(ledgerEntries)
    .values({
      ...action.amount,
      id,
      key: id,
      action,
      source: action.order.source,
      sourceOrderId: action.order.id,
      kind: action.kind,
      unitsElsewhere: [],
      customerEmail: customer.email,
      owner: ownerOf(chat),
      conversationId: id,
      ticketId: approvedBy && id,
      approvedBy,
      status: "succeeded",
      reference: "sample",
      returnState: action.kind === "return" ? returnEnd : null,
      paidBySource,
      arrivals: paidBySource ? [paidParcel(action, at)] : [],
      revision: 1,
      createdAt: at,
      updatedAt: at,
    })
    .returning()
    .get();
  addRequestOf(db, entry);
  recordCapChange(db, entry);
  markCarriedOut(db, id, action, id);
}

/** All of a return's goods, which the shop has refunded itself. */
function paidParcel(action: Action, at: number): StoredArrival {
  const came = { at: new Date(at).toISOString(), by: null, approvalLimit: null, restock: false };
  return { ...priceParcel({ action }, action.lines), ...came, end: "paid_by_source" };
}
