import type { ActionKind } from "../../../schema/domain/action.ts";
import type { Money } from "../../../schema/domain/currency.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import type { CaseInputs } from "../../../schema/stored/case-inputs.ts";
import { paysBack, TRAITS } from "../../actions/traits.ts";
import { bonusUnder } from "../../rules/credit/bonus.ts";
import { countedUnder } from "../../rules/limits.ts";
import { deducted } from "../../rules/terms/deductions.ts";
import { pricedUnder } from "../../rules/terms/price.ts";
import type { Part } from "../policy/schemas.ts";
import { addTo } from "./caps.ts";

/** What a remedy gives, in minor units: money, credit, or the price of goods that are sent again. */
export interface Cost {
  /** What the customer has in the end. */
  kind: ActionKind;
  currency: string;
  /** After the fee and the postage, and with the bonus. */
  minor: number;
  fee: number;
  postage: number;
  bonus: number;
}

/** The ledger counts what an own action pays as money too. */
export const isMoney = (kind: ActionKind): boolean => paysBack(kind) || TRAITS[kind].pays === "quoted";

export const costsAnything = (kind: ActionKind): boolean => paysBack(kind) || TRAITS[kind].capped;

/** What a case would give under a policy, if it went ahead as `carriedOutAs`. Null where it has no amount. */
export function costUnder(policy: Policy, inputs: CaseInputs, carriedOutAs: ActionKind): Cost | null {
  const { kind } = inputs;
  const { capped, counts, claims } = TRAITS[kind];
  const hasNoTerms = capped && (counts === "units" || claims === "nothing");
  const { amount, deductions } = hasNoTerms
    ? { amount: countedUnder(policy, inputs), deductions: [] }
    : pricedUnder(policy, inputs, carriedOutAs);
  if (!amount) return null;
  const bonus = bonusUnder(policy, inputs, amount.minor);
  const [fee, postage] = [deducted(deductions, "restocking_fee"), deducted(deductions, "return_postage")];
  return { kind, currency: amount.currency, minor: amount.minor + bonus, fee, postage, bonus };
}

export function listAmounts(totals: Map<string, number> = new Map()): Money[] {
  return [...totals].filter(([, minor]) => minor !== 0).map(([currency, minor]) => ({ minor, currency }));
}

/** Sums costs by currency, with money apart from what is not money. */
export class Tally {
  readonly #sums = new Map<Part | "paid", Map<string, number>>();

  add({ kind, currency, minor, fee, postage, bonus }: Cost, sign: 1 | -1): void {
    if (isMoney(kind)) this.#add("paid", currency, sign * minor);
    if (!paysBack(kind) || TRAITS[kind].defaultMode === "off") this.#add(kind, currency, sign * minor);
    this.#add("restocking_fee", currency, sign * fee);
    this.#add("return_postage", currency, sign * postage);
    this.#add("bonus", currency, sign * bonus);
  }

  amounts(part: Part | "paid"): Money[] {
    return listAmounts(this.#sums.get(part));
  }

  #add(part: Part | "paid", currency: string, minor: number): void {
    if (minor === 0) return;
    const sums = this.#sums.get(part) ?? new Map<string, number>();
    this.#sums.set(part, sums);
    addTo(sums, currency, minor);
  }
}
