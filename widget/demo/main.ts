import "./page.css";
import "./guide.css";
import "./letter.css";
import { sentNotice, watchInbox } from "./inbox.ts";
import { prepareLetter } from "./letter.ts";
import { sendSamplePhoto } from "./sample-photo.ts";

const FEEDBACK_MS = 1500;

async function copy(button: HTMLElement, value: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(value);
    button.textContent = "Copied";
  } catch {
    // Browsers give no clipboard to a page on plain HTTP beyond localhost.
    const shown = button.previousElementSibling?.lastChild;
    if (shown) getSelection()?.setBaseAndExtent(shown, 0, shown, value.length);
    button.textContent = "Selected";
  }
  setTimeout(() => {
    button.textContent = "Copy";
  }, FEEDBACK_MS);
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button) return;
  const { copy: value, openChat, newChat, photo } = button.dataset;
  if (value !== undefined) void copy(button, value);
  const drawing = photo !== undefined && button.parentElement?.querySelector("svg");
  if (drawing) void sendSamplePhoto(drawing);
  if (newChat !== undefined) window.Handrail?.("reset");
  if (newChat !== undefined || openChat !== undefined) window.Handrail?.("open");
});

const list = document.getElementById("inbox");
const status = document.getElementById("inbox-status");
const dialog = document.querySelector<HTMLDialogElement>("#letter");
if (list && status && dialog) {
  const write = prepareLetter(dialog, (conversationId) =>
    document.getElementById("inbox-sent")?.replaceChildren(...sentNotice(conversationId)),
  );
  document.getElementById("inbox-write")?.addEventListener("click", () => write(null));
  void watchInbox(list, status, write);
}
