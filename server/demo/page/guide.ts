import { html } from "hono/html";
import type { ProductId } from "../catalogue.ts";
import { type Tour, tours } from "../tours.ts";
import { crackedArt } from "./art.ts";
import { renderLetterForm } from "./letter-form.ts";
import type { Markup } from "./markup.ts";

function renderCopyable(label: string, value: string): Markup {
  return html`<div class="copyable">
    <p><small>${label}</small>${value}</p>
    <button type="button" data-copy="${value}" data-open-chat aria-label="Copy: ${value}">Copy</button>
  </div>`;
}

function renderPhoto(product: ProductId): Markup {
  return html`<div class="copyable">
    ${crackedArt(product)}
    <p><small>When asked for a photo</small>A cracked ${product}</p>
    <button type="button" data-photo data-open-chat aria-label="Send a sample photo">Send</button>
  </div>`;
}

function renderTour({ title, message, email, photo, outcome }: Tour, index: number): Markup {
  return html`<li>
    <details name="tour" ${index === 0 && "open"}>
      <summary>${title}</summary>
      ${renderCopyable("Say", message)} ${email && renderCopyable("Verify as this sample customer", email)}
      ${photo && renderPhoto(photo)}
      <p class="outcome">${outcome}</p>
    </details>
  </li>`;
}

function renderMode(guided: boolean): Markup {
  return guided
    ? html`<p class="mode"><strong>Guided mode.</strong> Buttons lead the way. To use Claude, set
        <code>ANTHROPIC_API_KEY</code> and restart.</p>`
    : html`<p class="mode"><strong>Model mode.</strong> A key is set, so the model writes the replies. Code
        decides the refunds.</p>`;
}

export function renderGuide(guided: boolean): Markup {
  return html`<aside class="guide" aria-label="Demo guide">
    <div class="guide-head"><strong>Handrail demo</strong><a href="/console" target="_blank">Staff console ↗</a></div>
    <div class="guide-body">
      ${renderMode(guided)}
      <h2>Try this</h2>
      <ol class="tours">${tours.map(renderTour)}</ol>
      <p class="hint">To be another customer, <button type="button" class="link" data-new-chat>start a new chat</button>.
        <br>The console's sign-in link is in your terminal.</p>
    </div>
    <section class="inbox" aria-labelledby="inbox-title">
      <h2 id="inbox-title">Sample inbox</h2>
      <button type="button" id="inbox-write" class="link">Write a mail</button>
      <button type="button" id="inbox-close" aria-label="Close the inbox">✕</button>
      <p id="inbox-status" role="status">No mail yet. Codes and replies show up here, and nothing is really sent.</p>
      <p id="inbox-sent" role="status"></p>
      <ol id="inbox" aria-live="polite"></ol>
    </section>
    ${renderLetterForm(guided)}
  </aside>`;
}
