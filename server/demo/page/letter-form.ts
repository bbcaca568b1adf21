import { html } from "hono/html";
import { customers } from "../samples.ts";
import { DEMO_ADDRESS } from "../services.ts";
import { crackedArt } from "./art.ts";
import type { Markup } from "./markup.ts";

function renderOutcome(guided: boolean): Markup {
  return guided
    ? html`With no model, each mail goes to staff. Answer it in the console, and the reply arrives in this inbox.`
    : html`By default the agent drafts its answer, and staff send it from the console. The policy's Mail tab lets it
        answer by itself.`;
}

/** A mail program's window. The page's script fills it in for a reply. */
export function renderLetterForm(guided: boolean): Markup {
  return html`<dialog id="letter" class="letter-form" aria-labelledby="letter-title">
    <form>
      <h2 id="letter-title">Mail to ${DEMO_ADDRESS}</h2>
      <label>From a sample customer
        <input name="from" type="email" required value="${customers.a.email}" autocomplete="off"></label>
      <label>Subject <input name="subject" maxlength="1000" value="Order 1001" autocomplete="off"></label>
      <label>Message
        <textarea name="text" rows="4" required maxlength="8000" dir="auto" autofocus>The kettle from order 1001 arrived damaged. Could I have a refund?</textarea></label>
      <label class="tick"><input name="sample" type="checkbox" checked>
        ${crackedArt("kettle")} Attach a photo of a cracked kettle</label>
      <label>Or attach a file of your own <input name="own" type="file"></label>
      <label class="tick"><input name="proved" type="checkbox" checked>
        <span>The sender's domain vouches for it (DMARC). Without that, the From line proves nothing.</span></label>
      <p class="hint">${renderOutcome(guided)}</p>
      <p id="letter-fault" role="alert"></p>
      <div class="letter-buttons">
        <button type="button" id="letter-cancel">Cancel</button>
        <button type="submit">Send mail</button>
      </div>
    </form>
  </dialog>`;
}
