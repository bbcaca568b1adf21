import type { VNode } from "preact";
import { session } from "../core/session.ts";
import { Notice } from "../ui/states.tsx";

export function SampleNotice(): VNode | null {
  if (session.value.state !== "signed_in" || !session.value.session.demo) return null;
  return <Notice tone="info">This includes the demo's sample history. It is made up, and measures nothing.</Notice>;
}
