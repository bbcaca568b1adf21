import type { Action, ActionKind, ActionRequest } from "../../schema/domain/action.ts";
import type { Units } from "../../schema/domain/order.ts";
import type { CustomerRequest } from "../../schema/domain/request.ts";
import { lowersPrice, namedLines, TRAITS } from "../actions/traits.ts";
import { unitsOf } from "./claims.ts";
import { mergeLines } from "./request.ts";

// How a new ask relates to what the customer has asked for already on the same order.

/** An ask or an action. A cancellation is about every line, whichever it lists. */
export interface Subject {
  kind: ActionKind;
  lines?: Units[];
  replacement?: { id: string };
  adjusted?: Units[];
  actionId?: string;
  own?: { title: string; about?: string };
}

const unitsIn = ({ lines = [], adjusted }: Subject): Units[] => adjusted ?? lines;

export function overlap(a: Subject, b: Subject): boolean {
  if (a.actionId || b.actionId) return a.actionId === b.actionId && a.own?.about === b.own?.about;
  // What a replacement sent are other goods than those of its original, or of another replacement.
  if (a.replacement?.id !== b.replacement?.id) return false;
  const claims = [TRAITS[a.kind].claims, TRAITS[b.kind].claims];
  if (claims.includes("nothing") && (a.kind !== b.kind || !lowersPrice(a.kind))) return a.kind === b.kind;
  if (claims.includes("order")) return true;
  return unitsIn(a).some(({ id }) => unitsOf(id, unitsIn(b)) > 0);
}

/** Whether `later`, which overlaps `earlier`, can take its place with no unit left out. */
export function covers(later: Subject, earlier: Subject): boolean {
  if (TRAITS[later.kind].claims === "order") return true;
  const lines = unitsIn(earlier);
  return lines.every(({ id }) => unitsOf(id, unitsIn(later)) >= unitsOf(id, lines));
}

export function isWithStaff(kind: ActionKind, requests: CustomerRequest[]): boolean {
  return requests.some((request) => request.kind === kind && request.state === "with_staff");
}

export function sameUnits(a: Subject, b: Subject): boolean {
  return covers(a, b) && covers(b, a);
}

/** What is left of `asked`, unpriced, once `done` has been carried out in its place. Null when nothing is. */
export function leftOut(asked: Action, done: Action): Action | null {
  const lines = mergeLines(asked.lines.map(({ variantId: _id, variantName: _name, ...line }) => line))
    .map((line) => ({ ...line, quantity: line.quantity - unitsOf(line.id, done.lines) }))
    .filter(({ quantity }) => quantity > 0);
  return lines.length > 0 || !overlap(asked, done) ? { ...asked, lines, amount: null, shipping: null } : null;
}

const namesVariants = ({ kind }: Subject): boolean => TRAITS[kind].asks.includes("variants");

/** The ask with all that the waiting actions hold beyond it. Null where one action cannot be both. */
export function including(ask: ActionRequest, waiting: Action[]): ActionRequest | null {
  if (!("lines" in ask)) return ask;
  let lines: (Units & { variantId?: string })[] = ask.lines;
  for (const earlier of waiting) {
    const held = namedLines(earlier);
    const lacking = held.filter(({ id }) => unitsOf(id, lines) < unitsOf(id, held));
    if (lacking.length === 0) continue;
    if (TRAITS[earlier.kind].claims === "order" || namesVariants(earlier) !== namesVariants(ask)) return null;
    lines = [
      ...lines.filter(({ id }) => unitsOf(id, lacking) === 0),
      ...lacking.map(({ id, quantity, variantId }) => ({ id, quantity, ...(variantId && { variantId }) })),
    ];
  }
  return { ...ask, lines } as ActionRequest;
}

/** The part of the ask that goes beyond the units under way. Null when it only asks for those again. */
export function beyond(ask: ActionRequest, underWay: Action[]): ActionRequest | null {
  if (underWay.length === 0 || TRAITS[ask.kind].claims === "order") return ask;
  if (!("lines" in ask)) return null;
  const taken = underWay.flatMap(namedLines);
  const asked = mergeLines<Units>(ask.lines);
  const lines = asked.flatMap((line, index) => {
    const left = Math.max(0, unitsOf(line.id, taken) - unitsOf(line.id, asked.slice(0, index)));
    return line.quantity > left ? [{ ...line, quantity: line.quantity - left }] : [];
  });
  return lines.length > 0 ? ({ ...ask, lines } as ActionRequest) : null;
}
