import { formatMoney, type Money } from "../../../schema/domain/currency.ts";
import { ALL_KINDS } from "../../../server/actions/traits.ts";
import type { AuditRecord } from "../../../server/shop/audit/audit.ts";
import { formatDateTime } from "../../shared/format.ts";
import { humanize } from "../core/words.ts";
import { kindName } from "../ticket/words.ts";

/** Where an action's own parts would not say what happened. */
const DEEDS: Record<string, string> = {
  "entry.payment_refused": "Payment refused by the order system",
  "entry.change_refused": "Change refused by the order system",
  "entry.settled": "Settled by hand",
  "ticket.payment_refused": "Payment refused",
  "ticket.change_refused": "Change refused",
  "return.payment_refused": "Payment refused",
  "delivery.redelivered": "Sent again",
  "customer.erasure_started": "Erasure started",
  "store.resumed": "Resumed",
  "token.refused": "Refused to a token",
  "mcp.refused": "Refused through MCP",
};

const LABELS: Record<string, string> = {
  orderId: "Order",
  count: "Times asked",
  maker: "Made by",
  backupAt: "Backup of",
};

/** Ids, and what the record's subject already says. */
const UNSHOWN = ["entryId", "ticketId", "forkOf", "number", "title"];

function words(code: string): string {
  return humanize(
    code
      .replaceAll(".", " ")
      .replace(/[a-z](?=[A-Z][a-z])/g, "$& ")
      .toLowerCase(),
  );
}

/** Details differ by action, so they are read by their shape. */
function describe(value: unknown): string {
  if (value === null) return "none";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(describe).join("; ");
  if ("minor" in value && "currency" in value) return formatMoney(value as Money);
  if ("from" in value && "to" in value) return `${describe(value.from)} → ${describe(value.to)}`;
  return (
    Object.entries(value)
      .map(([key, inner]) => `${key} ${describe(inner)}`)
      .join(", ") || "nothing"
  );
}

function factOf(key: string, value: unknown): string {
  const kind = key === "kind" && ALL_KINDS.find((known) => known === value);
  if (kind) return kindName(kind);
  if (key === "tool") return words(String(value));
  if (key === "cause" && /^[a-z_]+$/.test(String(value))) return `Cause: ${words(String(value)).toLowerCase()}`;
  const text = key === "backupAt" ? formatDateTime(String(value)) : describe(value);
  return `${LABELS[key] ?? words(key)}: ${text}`;
}

export function deedOf({ action }: AuditRecord): string {
  return DEEDS[action] ?? words(action).replace(/^Mcp (.*)/, "Through MCP: $1");
}

export function factsOf({ details, about }: AuditRecord): string[] {
  return Object.entries(details)
    .filter(([key, value]) => key !== "orderId" || !about.name.endsWith(`order #${value}`))
    .filter(([key, value]) => value !== null && value !== "" && value !== about.name && !UNSHOWN.includes(key))
    .map(([key, value]) => factOf(key, value));
}
