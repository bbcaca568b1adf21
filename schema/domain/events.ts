import { z } from "zod";
import { actionKindSchema, actionSchema, quotedLineSchema } from "./action.ts";
import { mailProofSchema } from "./mail/inbound-mail.ts";
import { moneySchema } from "./money.ts";
import { addressSchema, orderSchema, unitsSchema, writeStatusSchema } from "./order.ts";
import { formFieldSchema, ownMarks, ownValueSchema } from "./own-actions/terms.ts";
import { photoSchema } from "./photo.ts";
import { returnStepsSchema, wordedStepSchema } from "./returns/steps.ts";

export const modeSchema = z.enum(["agent", "queued", "staff"]);
export type Mode = z.infer<typeof modeSchema>;

const choicesSchema = z.array(z.object({ value: z.string(), label: z.string() }));

/** Controls under a message. Only the latest message's prompt is live. A form's `choices` are ways out of it. */
const promptSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("choices"), choices: choicesSchema }),
  z.object({
    type: z.literal("items"),
    /** `quantity` is the most that can be picked. */
    lines: z.array(unitsSchema.extend({ name: z.string(), price: moneySchema.nullable() })),
    /** What starts out ticked. */
    picked: z.array(unitsSchema).optional(),
    choices: choicesSchema.optional(),
  }),
  z.object({
    type: z.literal("address"),
    address: addressSchema.nullable(),
    /** What was wrong with the last attempt, in the customer's language. */
    problem: z.string().optional(),
    choices: choicesSchema.optional(),
  }),
  z.object({
    type: z.literal("form"),
    fields: z.array(formFieldSchema),
    problem: z.string().optional(),
    choices: choicesSchema.optional(),
  }),
]);
export type Prompt = z.infer<typeof promptSchema>;

/** What the customer picked in a prompt. It travels beside a message whose text says the same in words. */
export const answerSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("choices"), value: z.string().max(500) }),
  z.object({ type: z.literal("items"), lines: z.array(unitsSchema).min(1).max(100) }),
  z.object({ type: z.literal("address"), address: addressSchema }),
  z.object({ type: z.literal("form"), values: z.record(z.string().max(40), ownValueSchema) }),
  /** A suggested reply, or a starter, which names no specialist. Either can spare the router's call. */
  z.object({ type: z.literal("suggestion"), specialist: z.string().max(40).optional() }),
]);
export type Answer = z.infer<typeof answerSchema>;

const citationSchema = z.object({ id: z.string(), title: z.string(), url: z.string().nullable() });
export type Citation = z.infer<typeof citationSchema>;

const orderCardSchema = orderSchema
  .pick({ status: true, total: true, placedAt: true, shippedAt: true, deliveredAt: true, shipments: true })
  .extend({ orderId: z.string(), lines: z.array(z.object({ name: z.string(), quantity: z.int() })) });
export type OrderCard = z.infer<typeof orderCardSchema>;

const proposalEndSchema = z.enum(["confirmed", "declined", "expired", "superseded", "stale"]);
export type ProposalEnd = z.infer<typeof proposalEndSchema>;

const suggestionSchema = z.object({ text: z.string(), specialist: z.string() });
export type Suggestion = z.infer<typeof suggestionSchema>;

const rowSchema = z.object({ text: z.string(), note: z.string().optional(), amount: moneySchema.nullable() });
export type Row = z.infer<typeof rowSchema>;

/** A card in its reader's language. Never stored: a channel words it as it sends the event. */
const rowsSchema = z.object({ title: z.string(), total: rowSchema.nullable(), next: z.string() });

const proposalRowsSchema = rowsSchema.extend({
  icon: z.enum(["back", "parcel"]),
  items: z.array(rowSchema),
  /** Plain lines, such as those of an address. */
  details: z.array(z.string()),
  /** How the total is shared out. */
  shares: z.array(rowSchema),
  confirm: z.string(),
  /** What a screen reader says as the card arrives. */
  announcement: z.string(),
});

/** One of several remedies on a card: a tile to pick it by, and the card's rows while it is picked. */
const optionRowsSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** The tile's lines: what it gives, in money or else in words, and what must happen first. */
  amount: moneySchema.nullable(),
  gives: z.string(),
  needs: z.array(z.string()),
  needsReview: z.boolean(),
  explanation: z.string(),
  rows: proposalRowsSchema,
});
export type OptionRows = z.infer<typeof optionRowsSchema>;

/** What a card says of one remedy. */
const offerSchema = z.object({
  kind: actionKindSchema,
  ...ownMarks,
  amount: moneySchema.nullable(),
  needsReview: z.boolean(),
  lines: z.array(quotedLineSchema),
  shipping: actionSchema.shape.shipping,
  bonus: actionSchema.shape.bonus,
  settlesAs: actionSchema.shape.settlesAs,
  deductions: actionSchema.shape.deductions,
  /** The customer sends the goods back before they get anything. */
  sendsBack: z.literal(true).optional(),
  /** The number of the replacement order that the items came with. */
  replacementOrder: z.string().optional(),
  payments: actionSchema.shape.payments,
  address: actionSchema.shape.address,
  explanation: z.string(),
});
export type Offer = z.infer<typeof offerSchema>;

/** `amount` stands beside the title. One that needs words to say who pays is the `total` instead. */
const receiptRowsSchema = rowsSchema.extend({
  amount: moneySchema.nullable(),
  /** The money in `total` has yet to move. */
  due: z.boolean(),
  code: z.object({ label: z.string(), value: z.string() }).optional(),
  /** What the customer must do to send goods back, in order. */
  steps: z.array(wordedStepSchema).optional(),
});

const fixedKindSchema = z.enum(["verify", "card", "outcome", "clarify"]);
export type FixedKind = z.infer<typeof fixedKindSchema>;

const stored = z.object({ seq: z.int(), at: z.iso.datetime() });

export const storedEventSchema = z.discriminatedUnion("type", [
  stored.extend({
    type: z.literal("message"),
    messageId: z.string(),
    author: z.enum(["customer", "agent", "staff", "system"]),
    text: z.string(),
    staffName: z.string().optional(),
    /** The customer used a control of this type, and did not type the text. */
    control: z.enum(["choices", "items", "address", "form", "suggestion"]).optional(),
    /** It came by mail, and its `messageId` is that mail's id. `isFirst` marks the one that began the conversation. */
    mail: z.object({ subject: z.string(), proof: mailProofSchema, isFirst: z.boolean() }).optional(),
    /** Written by guided mode, not by a model. */
    guided: z.boolean().optional(),
    /** A sentence that code says in the agent's name, and what it goes with. No model wrote it. */
    fixed: fixedKindSchema.optional(),
    prompt: promptSchema.optional(),
    citations: z.array(citationSchema).optional(),
  }),
  stored.extend({ type: z.literal("photo"), ...photoSchema.shape }),
  /** `email` only fills in the form. */
  stored.extend({ type: z.literal("verification_required"), email: z.string().nullable() }),
  stored.extend({ type: z.literal("code_sent"), email: z.string(), digits: z.int().optional() }),
  stored.extend({ type: z.literal("verified"), email: z.string() }),
  stored.extend({ type: z.literal("verification_lapsed") }),
  /** Never stored. The customer's routes send it in an event's place while verification has lapsed. */
  stored.extend({ type: z.literal("hidden") }),
  stored.extend({ type: z.literal("order"), order: orderCardSchema }),
  stored.extend({
    type: z.literal("proposal"),
    proposalId: z.string(),
    /** Null for an own action that takes no order. */
    orderId: z.string().nullable(),
    ...offerSchema.shape,
    /** Where the customer has a choice: the proposal's own remedy, then the others. */
    options: z.array(offerSchema.extend({ id: z.string() })).optional(),
    expiresAt: z.iso.datetime(),
    rows: proposalRowsSchema
      .extend({ choice: z.object({ title: z.string(), options: z.array(optionRowsSchema) }).optional() })
      .optional(),
  }),
  /** A later one supersedes it: `confirmed` turns `stale` when the fresh checks fail. */
  stored.extend({
    type: z.literal("proposal_closed"),
    proposalId: z.string(),
    state: proposalEndSchema,
    /** The id of the option that was confirmed, on a card that had several. */
    option: z.string().optional(),
  }),
  stored.extend({
    type: z.literal("receipt"),
    entryId: z.string(),
    proposalId: z.string().nullable(),
    kind: actionKindSchema,
    ...ownMarks,
    orderId: z.string().nullable(),
    amount: moneySchema.nullable(),
    status: writeStatusSchema,
    settlesAs: actionSchema.shape.settlesAs,
    /** Spends the store credit, so only the customer's own channel carries it. */
    code: z.string().optional(),
    /** A later receipt of the same entry takes its place when they change. */
    steps: returnStepsSchema.optional(),
    rows: receiptRowsSchema.optional(),
  }),
  /** Staff have a matter, and the agent goes on. With `again` they had it already. */
  stored.extend({ type: z.literal("ticket_opened"), ticketId: z.string(), again: z.literal(true).optional() }),
  stored.extend({ type: z.literal("escalated"), ticketId: z.string() }),
  /** A person took the chat over (`staff`), or it returned to the agent. */
  stored.extend({ type: z.literal("mode_changed"), mode: z.enum(["agent", "staff"]) }),
  stored.extend({ type: z.literal("rated"), score: z.int() }),
  stored.extend({ type: z.literal("turn_ended"), suggestions: z.array(suggestionSchema).optional() }),
]);
export type StoredEvent = z.infer<typeof storedEventSchema>;

type Unstamped<Event> = Event extends unknown ? Omit<Event, "seq" | "at"> : never;
export type NewEvent = Unstamped<StoredEvent>;

export type EventOf<Type extends StoredEvent["type"]> = Extract<StoredEvent, { type: Type }>;

/** An event as the customer gets it: a card has its rows. */
export type WordedEvent<Event = StoredEvent> = Event extends { type: "proposal" | "receipt"; rows?: infer Rows }
  ? Event & { rows: Rows }
  : Event;

/** Sent on the stream only: never stored, and without an SSE id. */
export type LiveEvent =
  | { type: "delta"; messageId: string; text: string }
  | { type: "retracted"; messageId: string }
  | { type: "progress"; tool: string };

/** All that the link to an unproven address opens. */
export function isStaffReply(event: { type: string; author?: string }): boolean {
  return event.type === "message" && event.author === "staff";
}
