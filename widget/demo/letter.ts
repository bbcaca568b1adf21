import type { DemoLetter, DemoMail, MAX_DEMO_PHOTO_BYTES } from "../../schema/api/demo-inbox.ts";
import { toFile } from "./sample-photo.ts";

const PHOTO_LIMIT: typeof MAX_DEMO_PHOTO_BYTES = 15_000_000;

function field(form: HTMLFormElement, name: string): HTMLInputElement {
  return form.elements.namedItem(name) as HTMLInputElement;
}

function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = (): void => reject(new Error("That file could not be read."));
    reader.readAsDataURL(file);
  });
}

async function photoOf(form: HTMLFormElement): Promise<DemoLetter["photo"]> {
  const drawing = field(form, "sample").checked && form.querySelector("svg");
  const file = field(form, "own").files?.[0] ?? (drawing ? await toFile(drawing) : null);
  if (file && file.size > PHOTO_LIMIT) throw new Error("The demo takes a file of up to 15 MB.");
  return file ? { name: file.name, base64: await inBase64(file) } : undefined;
}

/** As a mail program quotes it, so that staff can see the quote cut and the original kept. */
function quoted({ text, at }: DemoMail): string {
  return `\n\nOn ${new Date(at).toUTCString()}, Sundry <help@example.com> wrote:\n${text.replace(/^/gm, "> ")}`;
}

/** Gives the conversation that the mail has joined or begun. */
async function send(form: HTMLFormElement, answered: DemoMail | null): Promise<string | null> {
  const letter: DemoLetter = {
    from: field(form, "from").value,
    subject: field(form, "subject").value,
    text: field(form, "text").value + (answered ? quoted(answered) : ""),
    proved: field(form, "proved").checked,
    photo: await photoOf(form),
    thread: answered?.thread,
  };
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(letter) };
  const response = await fetch("/demo/mail", request).catch(() => null);
  if (!response) throw new Error("The mail could not be sent. Is Handrail still running?");
  const reply: { conversationId: string | null; error?: { message: string } } = await response.json();
  if (reply.error) throw new Error(reply.error.message);
  return reply.conversationId;
}

/** Wires up the form, and gives the function that opens it: for a new mail, or for a reply to one. */
export function prepareLetter(
  dialog: HTMLDialogElement,
  onSent: (conversationId: string | null) => void,
): (answered: DemoMail | null) => void {
  const form = dialog.querySelector("form") as HTMLFormElement;
  const fault = dialog.querySelector("#letter-fault") as HTMLElement;
  /** What the form holds. Opening it for the same again keeps what was typed. */
  let subject: DemoMail | null | undefined;

  dialog.querySelector("#letter-cancel")?.addEventListener("click", () => dialog.close());
  field(form, "own").addEventListener("change", () => {
    field(form, "sample").checked = false;
  });
  field(form, "sample").addEventListener("change", () => {
    field(form, "own").value = "";
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    fault.textContent = "";
    try {
      onSent(await send(form, subject ?? null));
      subject = undefined;
      dialog.close();
    } catch (error) {
      fault.textContent = (error as Error).message;
    }
    form.ariaBusy = null;
  });

  return (answered) => {
    if (answered !== subject) {
      form.reset();
      if (answered) {
        field(form, "from").value = answered.to;
        field(form, "subject").value = answered.subject.replace(/^(Re: )?/i, "Re: ");
        field(form, "text").value = "";
        field(form, "sample").checked = false;
      }
    }
    subject = answered;
    fault.textContent = "";
    dialog.showModal();
  };
}
