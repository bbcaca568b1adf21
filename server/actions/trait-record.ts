import type { ActionToolName } from "../../schema/domain/tool-names.ts";

export type ActionMode = "automatic" | "review" | "off";

/** All that code outside a kind's folder may know of it. No field is optional, so a new kind must answer each. */
export type KindTraits = Fields & Counted;

/** A built-in kind also names the tool that proposes it. */
export type Traits = KindTraits & { tool: ActionToolName };

/** A kind that pays or claims anything cannot say that the limits count nothing, nor count what it lacks. */
type Counted =
  | { counts: "amount"; pays: Exclude<Fields["pays"], "nothing"> }
  | { counts: "units"; claims: "units" | "order" }
  | { counts: "nothing"; pays: "nothing"; claims: "nothing"; capped: false };

interface Fields {
  /**
   * Where a customer comes upon it: in the main `menu`, on the `card` of a refund as another choice, as a button on an
   * `order` that allows it, or as such a button only where code finds a `ground` for it.
   */
  offered: "menu" | "card" | "order" | "ground";
  /** What a customer must say beside the order, in the order in which guided mode asks. */
  asks: ("items" | "reason" | "variants" | "address")[];
  /** What gets no other remedy after it: the `units` that it names, or all that is left of the `order`. */
  claims: "units" | "order" | "nothing";
  /**
   * What its amount is. An `exact` one is sent as a refund of just that. The `rest` is whatever the source sees as left.
   * `on_arrival` is refunded once the goods are back. A `difference` is signed, and positive when the customer owes.
   * `credit` is given as store credit: no money goes back, and the source lists no refund for it.
   * `quoted` is what the shop's own quote call says, if there is one, and the shop's own system pays it.
   */
  pays: "quoted" | "credit" | "exact" | "rest" | "on_arrival" | "difference" | "nothing";
  /** The value that every limit counts: the `amount` that the customer gets, or what the `units` cost. */
  counts: "amount" | "units" | "nothing";
  /** `autoApproveUpTo`, `perCustomer` and `perDay` hold it and count it. Staff limits always do. */
  capped: boolean;
  /** The policy's refund rules `decide` each of its lines, or can only `deny` one. */
  rules: "decide" | "deny" | "none";
  /** The returns window applies to its lines. */
  window: boolean;
  /** Its mode where the policy's `actions` does not name it. */
  defaultMode: ActionMode;
  /** Where the source cannot do it, a customer may still ask and staff do it by hand. Otherwise it is not offered. */
  byHand: boolean;
  /** The source lists it among the order's returns. */
  goodsTravelBack: boolean;
  /** The customer ends up with goods, so the order's shipping is not paid back. */
  sendsGoods: boolean;
  /** Before shipping it alters what goes out, or where to, so a warehouse must agree. */
  changesParcel: boolean;
  words: Words;
}

/** What staff and the model read. Customers' texts are in `server/texts`, under keys that hold the kind. */
interface Words {
  /** As it stands inside a sentence. */
  noun: string;
  /** What Approve does. `money` has no sign, and is null where none moves. */
  approve(order: string, money: string | null, isPositive: boolean): string;
  /** Its tool, among those that a specialist can be given. */
  tool: string;
  /** Its row in the policy's form. Null: the policy's `actions` does not name it. */
  setting: string | null;
  /** Its entry among the remedies that staff can choose on a ticket. Null: they cannot. */
  remedy: string | null;
}
