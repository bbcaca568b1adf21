/** Whether an input method is using this key. Safari clears `isComposing` too early and leaves only the 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** A plain Enter: not Shift+Enter, and not the Enter that picks an input method's candidate. */
export function isSendKey(event: KeyboardEvent): boolean {
  return event.key === "Enter" && !event.shiftKey && !isComposing(event);
}
