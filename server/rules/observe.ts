import { addressSchema, type Order, type WriteStatus } from "../../schema/order.ts";
import { type Claim, isRecordOf } from "./claims.ts";

/** What a read of the order says became of a claim. Null when it shows no sign of it, which proves nothing. */
export function observe(order: Order, claim: Claim): { status: WriteStatus; reference: string | null } | null {
  const { kind, amount, address } = claim.action;
  const done = { status: "succeeded", reference: null } as const;
  if (kind === "refund" || kind === "cancel") {
    const records = (order.refunds ?? []).filter((refund) => isRecordOf(claim, "refunds", refund));
    const record = records.find(({ status }) => status !== "failed") ?? records[0];
    if (!record) return kind === "cancel" && order.status === "cancelled" ? done : null;
    // A record of another amount is not the refund that the customer was promised.
    const isAsQuoted = record.status === "failed" || record.amount?.minor === amount?.minor;
    return { status: isAsQuoted ? record.status : "unknown", reference: record.id };
  }
  if (kind === "change_address") {
    return addressSchema.keyof().options.every((part) => order.address?.[part] === address?.[part]) ? done : null;
  }
  const made = order.returns.find((candidate) => isRecordOf(claim, "returns", candidate));
  return made ? { status: made.status === "cancelled" ? "failed" : "succeeded", reference: made.id } : null;
}
