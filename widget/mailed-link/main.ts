import type { ConfirmPage, VerifyPage } from "../../schema/api/mailed-links.ts";
import type { Failure } from "../../schema/result.ts";
import { element, mailElement, optionElement, sheetElement } from "./elements.ts";
import "../link-back/page.css";
import "./page.css";

type Page = ConfirmPage | VerifyPage;

const ASK_AGAIN_MS = 1000;

const find = (selector: string): HTMLElement => document.querySelector(selector) ?? document.createElement("div");
const form = find("form");
const baseUrl = location.origin + location.pathname.replace(/\/\w+\/?$/, "");
const link = new URLSearchParams(`link=${location.hash.slice(1)}`).get("link");
/** What a button's call says beside its own answer: the option that is picked, or the last mail that is shown. */
let shown: { option?: string; through?: number } = {};
let busy = false;

function showError(code: string | null): void {
  for (const text of document.querySelectorAll<HTMLElement>("[data-error]")) text.hidden = text.dataset.error !== code;
  find("#retry").hidden = code !== "other" || !form.hidden;
  if (code && form.hidden) find("#about").replaceChildren();
}

function showOptions(options: ConfirmPage["options"]): void {
  const pick = ({ id, sheet, confirm }: (typeof options)[number]): void => {
    shown = { option: id };
    find("#shown").replaceChildren(sheetElement(sheet));
    find("[value=confirm]").textContent = confirm;
  };
  const tiles = options.map((option, index) => optionElement(option, index === 0, () => pick(option)));
  find("#options").replaceChildren(find("legend"), ...tiles);
  find("#options").hidden = options.length < 2;
  if (options[0]) pick(options[0]);
}

function show(page: Page): void {
  find("h1").textContent = page.title;
  find("#about").replaceChildren(...page.paragraphs.map((text) => element("p", "", text)));
  form.hidden = page.state !== "open";
  if ("mails" in page) {
    shown = { through: page.through };
    find("#shown").replaceChildren(...page.mails.map(mailElement));
    return;
  }
  showOptions(page.options);
  if (page.receipt) find("#about").append(sheetElement(page.receipt));
  if (page.state === "working") setTimeout(() => call("read"), ASK_AGAIN_MS);
}

async function call(path: "read" | "answer", answer?: string): Promise<void> {
  if (busy) return;
  busy = true;
  form.ariaBusy = "true";
  showError(null);
  const response = await fetch(`${baseUrl}/v1/${form.dataset.page}-links/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ link, locale: document.documentElement.lang, answer, ...shown }),
    signal: AbortSignal.timeout(30_000),
  }).catch(() => null);
  const reply: (Page & { error?: Failure }) | undefined = await response?.json().catch(() => undefined);
  busy = false;
  form.ariaBusy = null;
  if (!response?.ok || !reply) return showError(reply?.error?.code === "invalid_link" ? "invalid_link" : "other");
  show(reply);
  if (path === "answer") find("h1").focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  void call("answer", event.submitter?.getAttribute("value") ?? undefined);
});
find("#retry").addEventListener("click", () => call("read"));
addEventListener("hashchange", () => location.reload());

if (link) void call("read");
else showError("invalid_link");
