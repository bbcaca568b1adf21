import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { formatDateTime } from "../../shared/format.ts";

const now = signal(Date.now());
setInterval(() => {
  now.value = Date.now();
}, 20_000);

function ago(minutes: number): string {
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / (24 * 60))} days ago`;
}

/** How long ago, kept current, with the exact time on hover. */
export function Age({ at }: { at: string }): VNode {
  return (
    <time dateTime={at} title={formatDateTime(at)}>
      {ago(Math.floor((now.value - Date.parse(at)) / 60_000))}
    </time>
  );
}
