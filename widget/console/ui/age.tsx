import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { formatDateTime } from "../../shared/format.ts";

import { Badge } from "./badge.tsx";

const now = signal(Date.now());
setInterval(() => {
  now.value = Date.now();
}, 20_000);

function span(minutes: number): string {
  if (minutes < 60) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / (24 * 60))} days`;
}

function ago(minutes: number): string {
  return minutes < 1 ? "just now" : `${span(minutes)} ago`;
}

const SOON_MINUTES = 15;

/** How long until a deadline, or how far past it, kept current. */
export function Due({ at }: { at: string }): VNode {
  const minutes = Math.round((Date.parse(at) - now.value) / 60_000);
  return (
    <Badge tone={minutes < 0 ? "danger" : minutes <= SOON_MINUTES ? "warning" : "neutral"}>
      <time dateTime={at} title={`Reply by ${formatDateTime(at)}`}>
        {minutes < 0 ? `${span(-minutes)} overdue` : `Due in ${span(minutes)}`}
      </time>
    </Badge>
  );
}

/** How long ago, kept current, with the exact time on hover. */
export function Age({ at }: { at: string }): VNode {
  return (
    <time dateTime={at} title={formatDateTime(at)}>
      {ago(Math.floor((now.value - Date.parse(at)) / 60_000))}
    </time>
  );
}
