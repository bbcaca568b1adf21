/**
 * Puts the focus where the customer goes on, given any node of the widget. On a touch screen that is the panel
 * itself, because focus in the composer would raise the keyboard over the reply.
 */
export function focusComposer(inside: EventTarget | null): void {
  const root = (inside as Node).getRootNode() as ShadowRoot;
  root.querySelector<HTMLElement>(matchMedia("(pointer: coarse)").matches ? ".panel" : "textarea")?.focus();
}
