import type { QueueSummary } from "../../../schema/api/queue.ts";
import { addressWith, queryValue } from "../core/address.ts";

interface View {
  id: keyof QueueSummary["counts"];
  title: string;
  query: string;
  empty: string;
}

const UNRESOLVED = "status=open,claimed&order=queue";
const ALL: View = { id: "all", title: "All", query: UNRESOLVED, empty: "Nobody is waiting" };

export const VIEWS: View[] = [
  { id: "mine", title: "Mine", query: `${UNRESOLVED}&assignee=me`, empty: "You have no open tickets" },
  { id: "unassigned", title: "Unassigned", query: `${UNRESOLVED}&assignee=none`, empty: "Every ticket has someone" },
  ALL,
  { id: "resolved", title: "Resolved", query: "status=resolved", empty: "Nothing is resolved yet" },
];

export function currentView(): View {
  return VIEWS.find(({ id }) => id === queryValue("view")) ?? ALL;
}

/** The API files several kinds under one reason, and the console offers them apart. */
const KIND_QUERIES: Record<string, Record<string, string>> = {
  takeover: { takeover: "true" },
  draft: { draft: "true" },
  mail: { reason: "no_progress", takeover: "false", mail: "true" },
  no_progress: { reason: "no_progress", takeover: "false", mail: "false" },
  needs_approval: { reason: "needs_approval", draft: "false" },
};

/** The search and the filters, as the end of the API's query. They live in the address, so a link keeps them. */
export function filterQuery(): string {
  const reason = queryValue("reason");
  const byReason = KIND_QUERIES[reason] ?? { reason };
  return Object.entries({ q: queryValue("q"), priority: queryValue("priority"), ...byReason })
    .map(([name, value]) => (value?.trim() ? `&${new URLSearchParams({ [name]: value })}` : ""))
    .join("");
}

export function viewAddress(view: View): string {
  return addressWith({ view: view === ALL ? "" : view.id });
}
