import { formatMoney } from "../../../schema/domain/currency.ts";
import type { Handoff } from "../../../schema/domain/handoff-fields.ts";
import { onOrder, orderIdOf } from "../../../schema/domain/own-actions/account.ts";
import type { EntryRow } from "../../../schema/tables/shop/ledger.ts";
import { valuesText } from "../../actions/custom/wording.ts";
import { nounOf, TRAITS } from "../../actions/traits.ts";
import { amountOfAction } from "../../rules/stake.ts";

/** Where an entry was sent, as staff would call it. */
export function systemOf({ source, action }: EntryRow): string {
  return action.own ? "the shop's system" : source;
}

/** The handoff for an entry that was refused, or that is still unsettled at its deadline. */
export function troubleHandoff(entry: EntryRow, sourceMessage: string | null): Handoff {
  const handoff = sourceHandoff(entry, sourceMessage);
  return entry.warehouse ? withWarehouse(handoff, entry) : handoff;
}

/** Urgent, as the parcel may be about to leave, or the shop and the warehouse now differ. */
function withWarehouse(handoff: Handoff, { warehouse, source, kind }: EntryRow): Handoff {
  const agreed = warehouse === "agreed";
  const state = agreed
    ? `The warehouse has already made the change, so it and ${source} may differ.`
    : `The warehouse has not agreed, so nothing was sent to ${source}.`;
  const retry = agreed
    ? handoff.recommendedAction
    : { ...handoff.recommendedAction, summary: "Ask the warehouse to hold the order, then approve this to try again." };
  const summary = `Check the items at the warehouse and in ${source}, and finish by hand: a repeat could change them twice.`;
  return {
    ...handoff,
    rootCause: `${handoff.rootCause} ${state}`,
    recommendedAction: TRAITS[kind].claims === "units" ? { type: "investigate", summary, action: null } : retry,
    priority: "urgent",
  };
}

function sourceHandoff(entry: EntryRow, sourceMessage: string | null): Handoff {
  const { action, status } = entry;
  const source = systemOf(entry);
  const orderId = orderIdOf(action.order);
  const amount = action.amount ? ` of ${formatMoney(action.amount)}` : "";
  const subject = `The ${nounOf(action)}${action.own ? "" : " request"}${amount}${onOrder(orderId)}`;
  const values = action.own?.values.length ? ` (${valuesText(action.own)})` : "";
  const refused = status === "failed";
  return {
    ...entry.owner,
    reason: "source_failure",
    rootCause: refused
      ? `${subject} failed. ${sourceMessage ?? `The source "${source}" reports it as failed.`}`
      : `${subject} was sent to ${source}, and its outcome is still ${status}. ${entry.doubt ?? ""}`.trim(),
    ...amountOfAction(action),
    recommendedAction: refused
      ? { type: action.kind, summary: `Fix the cause in ${source}, then approve this to send it again.`, action }
      : {
          type: "investigate",
          summary: `Look for it in ${source} before doing anything: it may have gone through. Its key is ${entry.key}.`,
          action: null,
        },
    orderId,
    order: orderId === null ? null : action.order,
    evidence: [{ kind: "ledger", text: `${subject}${values} is ${status} in the ledger.`, ref: entry.id }],
    attempted: [{ tool: action.actionId ?? action.kind, orderId, outcome: status, detail: sourceMessage }],
    openConcerns: [],
    priority: "high",
  };
}

/** The handoff for an entry that staff marked as failed, and that the source then carried out. */
export function revivedHandoff(entry: EntryRow): Handoff {
  const { action, source } = entry;
  return {
    ...troubleHandoff(entry, null),
    rootCause: `A request on order ${action.order.number} was marked as failed by hand, but ${source} has carried it out.`,
    recommendedAction: { type: "investigate", summary: "Check that it was not also made up for since.", action: null },
  };
}
