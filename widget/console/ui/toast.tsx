import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { Icon } from "./icon.tsx";
import "./toast.css";

const SHOWN_MS = 4000;
const shown = signal<string | null>(null);
let timer: ReturnType<typeof setTimeout> | undefined;

/** Confirms that something worked. A failure belongs in a `Notice`, which stays until it is dealt with. */
export function toast(text: string): void {
  shown.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => {
    shown.value = null;
  }, SHOWN_MS);
}

export function Toasts(): VNode {
  return (
    <div class="toasts" role="status">
      {shown.value && (
        <p key={shown.value} class="toast">
          <Icon name="check" />
          {shown.value}
        </p>
      )}
    </div>
  );
}
