import type { ConfirmPage, Sheet, SheetLine, VerifyPage } from "../../schema/api/mailed-links.ts";

type Child = Node | string | false | null | undefined;

/** A string becomes a text node, so nothing that a customer or a shop wrote is read as markup. */
export function element(tag: string, className: string, ...children: Child[]): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

function line({ text, note, amount }: SheetLine, className = "line"): HTMLElement {
  const what = element("span", "", element("bdi", "", text), note && element("small", "", note));
  return element("div", className, what, element("bdi", "amount", amount));
}

export function sheetElement({ title, subtitle, lines, total, notes }: Sheet): HTMLElement {
  return element(
    "section",
    "sheet",
    element("h2", "", title),
    element("small", "", subtitle),
    ...lines.map((each) => line(each)),
    total && line(total, "line total"),
    ...notes.map((note) => element("small", "", element("bdi", "", note))),
  );
}

export function optionElement(
  { title, about }: ConfirmPage["options"][number],
  checked: boolean,
  onchange: () => void,
): HTMLElement {
  const input = Object.assign(document.createElement("input"), { type: "radio", name: "option", checked, onchange });
  return element("label", "option", input, element("span", "", element("b", "", title), element("small", "", about)));
}

export function mailElement({ heading, text }: VerifyPage["mails"][number]): HTMLElement {
  const parts = [element("b", "", heading), element("div", "", text)];
  for (const part of parts) part.dir = "auto";
  return element("blockquote", "sheet", ...parts);
}
