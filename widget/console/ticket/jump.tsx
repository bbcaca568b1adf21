import type { ComponentChildren, VNode } from "preact";

/** Unfolds the last element that matches, and moves the view and the focus to it. */
function jumpTo(selectors: string[]): void {
  const target = selectors
    .map((selector) => [...document.querySelectorAll<HTMLElement>(selector)].at(-1))
    .find(Boolean);
  if (!target) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
  target.tabIndex = -1;
  target.classList.add("jumped-to");
  target.scrollIntoView({ block: "center" });
  target.focus({ preventScroll: true });
}

/** A link to a place on the ticket: the first of `to` that is there. */
export function Jump({ to, children }: { to: string[]; children: ComponentChildren }): VNode {
  return (
    <button type="button" class="jump" dir="auto" onClick={() => jumpTo(to)}>
      {children}
    </button>
  );
}
