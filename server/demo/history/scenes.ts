import type { Action, Reason } from "../../../schema/domain/action.ts";
import type { Citation, OrderCard } from "../../../schema/domain/events.ts";
import type { HandoffReason } from "../../../schema/domain/handoff-fields.ts";
import type { MailProof } from "../../../schema/domain/mail/inbound-mail.ts";
import { catalogue, type ProductId } from "../catalogue.ts";
import { customers, type SampleCustomer } from "../samples.ts";

/** One made-up chat, which the history plays on many days. */
interface Scene {
  /** The customer and the agent, in turns. */
  lines: [string, ...string[]];
  specialist: "orders" | "refunds" | "general";
  customer?: SampleCustomer;
  /** One damaged unit. Without `orderId`, the order is an old one that the sample APIs no longer list. */
  refund?: { product: ProductId; orderId?: string; daysSinceDelivery?: number; reason?: Reason };
  handoff?: { reason: HandoffReason; rootCause: string };
  /** It began by mail. `files` are its text attachments, by name. */
  mail?: { address: string; subject: string; proof: MailProof; files?: Record<string, string> };
  /** What the agent's answer came from. */
  article?: Citation;
  parcel?: OrderCard;
  /** It ends at the verification form. */
  unanswered?: boolean;
  /** Its ticket is still open. */
  waiting?: boolean;
}

const { d, e, f } = customers;

function overLimit(customer: SampleCustomer, product: "lamp" | "pot", damage: string, orderId?: string): Scene {
  const name = catalogue[product].name.toLowerCase();
  return {
    lines: [
      `My ${name} arrived with ${damage}. Can I have a refund?`,
      "I'm sorry about that. A colleague has to approve this refund, so I am passing it on.",
    ],
    specialist: "refunds",
    customer,
    refund: { product, orderId },
    waiting: orderId !== undefined,
    handoff: {
      reason: "needs_approval",
      rootCause: `Sample: the ${name} arrived with ${damage}. The refund is above the $100.00 automatic limit.`,
    },
  };
}

function automatic(product: ProductId): Scene {
  return {
    lines: [
      `The ${catalogue[product].name.toLowerCase()} arrived damaged.`,
      "I'm sorry about that. I can refund it to the way you paid.",
    ],
    specialist: "refunds",
    refund: { product },
  };
}

const MUGS_SUBJECT = "Sample: mugs for a café";

const wholesale: Scene = {
  lines: [
    "Do you have a price for 40 mugs? They are for a café.",
    "I have no prices for large orders, so I am asking a colleague.",
  ],
  specialist: "general",
  handoff: {
    reason: "policy_gap",
    rootCause: "Sample: they want a price for 40 mugs, and no help article covers large orders.",
  },
};

const scenes = {
  openApron: {
    lines: [
      "A strap of my apron came off after six weeks.",
      "That is past our 30 days, so I am asking a colleague to approve a refund.",
    ],
    specialist: "refunds",
    customer: d,
    refund: { product: "apron", orderId: "4001", daysSinceDelivery: 42 },
    handoff: {
      reason: "needs_approval",
      rootCause: "Sample: a strap came off the apron. The fault was claimed after the 30-day window.",
    },
    waiting: true,
  },
  openPot: overLimit(e, "pot", "a chipped lid", "5001"),
  lamp: overLimit(f, "lamp", "a bent stem"),
  pot: overLimit(f, "pot", "a broken handle"),
  throw: {
    lines: [
      "The wool throw is not my colour. Can I have a refund?",
      "Yes, once it is back with us. I can start the return.",
    ],
    specialist: "refunds",
    refund: { product: "throw", reason: "changed_mind" },
  },
  kettle: automatic("kettle"),
  mug: automatic("mug"),
  apron: automatic("apron"),
  parcel: {
    lines: ["Where is my parcel?", "It left the depot this morning and is due tomorrow.", "Great, thanks."],
    specialist: "orders",
    customer: f,
    parcel: {
      orderId: "S1001",
      status: "shipped",
      total: null,
      placedAt: null,
      shippedAt: null,
      deliveredAt: null,
      shipments: [],
      lines: [{ name: catalogue.mug.name, quantity: 1 }],
    },
  },
  returns: {
    lines: ["How long do I have to send something back?", "You have 30 days from delivery."],
    article: { id: "refunds-and-returns", title: "Refunds and returns", url: null },
    specialist: "general",
  },
  silent: {
    lines: ["I need to change my order.", "Please verify your email address first."],
    specialist: "orders",
    unanswered: true,
  },
  wholesale: { ...wholesale, mail: { address: "sample-g@example.com", subject: MUGS_SUBJECT, proof: "unproved" } },
  openWholesale: {
    ...wholesale,
    customer: f,
    mail: {
      address: f.email,
      subject: MUGS_SUBJECT,
      proof: "passed",
      files: { "sample-colours.txt": "A sample attachment.\n24 mugs in Slate\n16 mugs in Moss\n" },
    },
    waiting: true,
  },
  person: {
    lines: ["Could I talk to a person about gift wrapping?", "Of course. I am asking a colleague."],
    specialist: "general",
    handoff: { reason: "customer_request", rootCause: "Sample: the visitor asked for a person, about gift wrapping." },
  },
} satisfies Record<string, Scene>;
export type SceneName = keyof typeof scenes;

/** A scene at a time. Its id holds both, so that its transcript can be written when it is first opened. */
export interface SampleChat extends Scene {
  id: string;
  at: number;
  action: Action | null;
}

export function sampleChat(name: SceneName, at: number): SampleChat {
  const scene: Scene = scenes[name];
  const customer = scene.customer ?? (scene.refund && pastCustomer(at));
  return {
    ...scene,
    customer,
    id: `sample-${name}-${at}`,
    at,
    action: scene.refund ? refundOf(scene.refund, at) : null,
  };
}

/** Automatic refunds go to many people, as one would soon reach the limit for a customer. */
function pastCustomer(at: number): SampleCustomer {
  const number = Math.floor(at / 60_000) % 997;
  return { ...f, id: `sample-${number}`, name: `Sample Customer ${number}`, email: `sample-${number}@example.com` };
}

export function sampleChatById(id: string): SampleChat | null {
  const [, name = "", at] = /^sample-(\w+)-(\d{1,13})$/.exec(id) ?? [];
  return Object.hasOwn(scenes, name) ? sampleChat(name as SceneName, Number(at)) : null;
}

function refundOf({ product, orderId, reason = "damaged" }: NonNullable<Scene["refund"]>, at: number): Action {
  const { api, name, price } = catalogue[product];
  const number = orderId ?? `S${Math.floor(at / 60_000) % 100_000}`;
  const amount = { minor: price, currency: "USD" };
  return {
    kind: reason === "changed_mind" ? "return" : "refund",
    order: { source: api, id: number, number },
    lines: [{ id: product, quantity: 1, name, amount }],
    reason,
    address: null,
    amount,
    shipping: null,
    refundedElsewhere: 0,
  };
}
