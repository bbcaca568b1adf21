import type { CodeLength } from "../../schema/customer-api.ts";
import type { Failure } from "../../schema/result.ts";
import type {} from "../loader/handrail.d.ts";
import { createSessionStore, type Session } from "../loader/session-store.ts";
import { typedDigits } from "../shared/typed-digits.ts";
import "./page.css";

const baseUrl = location.origin + location.pathname.replace(/\/chat\/?$/, "");
const sessions = createSessionStore(baseUrl);
const link = new URLSearchParams(`link=${location.hash.slice(1)}`).get("link");
const field = document.querySelector("input");
let busy = false;

function showStep(id: "send" | "enter" | "show" | null): void {
  for (const step of document.querySelectorAll<HTMLElement>("main > [id]")) step.hidden = step.id !== id;
}

function showError(code: string | null): void {
  for (const text of document.querySelectorAll<HTMLElement>("[data-error]")) text.hidden = text.dataset.error !== code;
  if (code === "invalid_link") showStep(null);
}

/** Null when it failed, which the page then says. */
async function post<Reply>(path: string, code?: string): Promise<Reply | null> {
  if (busy) return null;
  busy = true;
  showError(null);
  const response = await fetch(`${baseUrl}/v1/chat-links/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ link, code }),
    signal: AbortSignal.timeout(30_000),
  }).catch(() => null);
  const reply: (Reply & { error?: Failure }) | undefined = await response?.json().catch(() => undefined);
  busy = false;
  if (response?.ok && reply) return reply;
  const cause = code !== undefined && reply?.error?.code === "invalid_input" ? "invalid_code" : reply?.error?.code;
  showError(cause === "invalid_link" || cause === "invalid_code" ? cause : "other");
  return null;
}

function showChat(): void {
  const open = (): void => void window.Handrail?.("open");
  showStep("show");
  document.getElementById("show")?.addEventListener("click", open);
  document.body.append(Object.assign(document.createElement("script"), { src: `${baseUrl}/widget.js`, onload: open }));
}

document.getElementById("send")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const sent = await post<CodeLength>("code");
  if (!sent) return;
  for (const label of document.querySelectorAll<HTMLElement>("[data-digits]")) {
    label.hidden = Number(label.dataset.digits) !== sent.digits;
  }
  showStep("enter");
  field?.form?.reset();
  field?.focus();
});

document.getElementById("enter")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const session = await post<Session>("open", typedDigits(field?.value ?? ""));
  if (!session) return field?.select();
  sessions.write(session);
  // A reload then goes straight to the chat.
  history.replaceState(null, "", location.pathname + location.search);
  showChat();
});

addEventListener("hashchange", () => location.reload());

if (link) showStep("send");
else if (sessions.read()) showChat();
else showError("invalid_link");
