import type { DemoInbox, DemoMail } from "../../schema/api/demo-inbox.ts";
import { createSlot } from "../loader/storage.ts";
import { pause } from "../shared/pause.ts";

const POLL_MS = 1000;

function element(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): HTMLElement {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** A link to the demo itself stands on a line of its own. It opens a tab, as its page may ask for a code from this inbox. */
function withLinks(text: string): (Node | string)[] {
  return text
    .split(/^(https?:\/\/\S+\/(?:chat|confirm|verify)\?\S+)$/m)
    .map((part, index) =>
      index % 2 ? element("a", { href: part, target: "_blank" }, `${part.split("?")[0]} ↗`) : part,
    );
}

export function sentNotice(conversationId: string | null): (Node | string)[] {
  const href = conversationId ? `/console/chats/${conversationId}` : "/console/set-aside";
  const link = element("a", { href, target: "_blank" }, "See it in the console ↗");
  return [conversationId ? "Sent. " : "Sent, and set aside unanswered. ", link];
}

function renderMail(mail: DemoMail, onReply: (mail: DemoMail) => void): HTMLElement {
  const { to, subject, text, code, at } = mail;
  const time = new Date(at).toLocaleTimeString([], { timeStyle: "short" });
  const envelope = element("small", {}, `${to} · ${time}`);
  if (code === null) {
    const reply = element("button", { type: "button", class: "link reply" }, "Reply");
    reply.addEventListener("click", () => onReply(mail));
    return element(
      "li",
      {},
      element(
        "details",
        {},
        element("summary", { class: "subject" }, envelope, element("bdi", {}, subject)),
        element("p", { class: "letter", dir: "auto" }, ...withLinks(text)),
        reply,
      ),
    );
  }
  return element(
    "li",
    { class: "copyable" },
    element("p", { class: code.length > 6 ? "code long" : "code" }, envelope, code),
    element(
      "button",
      { type: "button", "data-copy": code, "data-open-chat": "", "aria-label": `Copy the code ${code}` },
      "Copy",
    ),
  );
}

/** Adds new mail at the top and leaves the rest alone, so that focus and selection survive each poll. */
export async function watchInbox(
  list: HTMLElement,
  status: HTMLElement,
  onReply: (mail: DemoMail) => void,
): Promise<never> {
  const emptyText = status.textContent;
  const inbox = list.parentElement;
  /** The newest mail when the inbox was last closed. On a narrow screen, any later one floats it again. */
  const closedAt = createSlot<number>("sessionStorage", "handrail:demo-inbox-closed");
  let newestId = 0;

  const float = (): void => void inbox?.classList.toggle("floating", newestId > 0 && newestId !== closedAt.read());
  document.getElementById("inbox-close")?.addEventListener("click", () => {
    closedAt.write(newestId);
    float();
  });

  async function refresh(): Promise<string> {
    const response = await fetch("/demo/inbox");
    const { items }: DemoInbox = await response.json();
    const latestId = items[0]?.id ?? 0;
    // Ids start again when the demo's data is deleted.
    const arrived = latestId < newestId ? items : items.filter((mail) => mail.id > newestId);
    newestId = latestId;
    float();
    list.prepend(...arrived.map((mail) => renderMail(mail, onReply)));
    while (list.children.length > items.length) list.lastElementChild?.remove();
    if (arrived.length > 0) {
      list.scrollTop = 0;
      document.getElementById("inbox-sent")?.replaceChildren();
    }
    return items.length === 0 ? emptyText : "";
  }

  for (;;) {
    if (!document.hidden) {
      const message = await refresh().catch(() => "The inbox cannot be reached. Is Handrail still running?");
      if (status.textContent !== message) status.textContent = message;
    }
    await pause(POLL_MS);
  }
}
