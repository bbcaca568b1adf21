import { html } from "hono/html";
import { catalogue, type ProductId } from "../catalogue.ts";
import { art } from "./art.ts";
import type { Markup } from "./markup.ts";

export function renderHero(): Markup {
  return html`<header>
    <div class="masthead">
      <span class="wordmark">Sundry</span>
      <span class="badge">Demo shop</span>
      <nav aria-label="Shop"><a href="#goods">Goods</a><a href="#apis">Order APIs</a></nav>
    </div>
    <div class="hero">
      <div>
        <h1>Good things for slow mornings.</h1>
        <p>Nothing here is for sale, but the support desk works. Ask it for a refund.</p>
        <button type="button" class="primary" data-open-chat>Chat with support</button>
      </div>
      <svg viewBox="0 0 440 250" aria-hidden="true">
        <path d="M70 236V160a150 150 0 0 1 300 0v76z" fill="#e3a857" opacity=".28"/>
        <g transform="translate(135 -7) scale(1.42)">${art.lamp}</g>
        <g transform="translate(0 48) scale(1.1)">${art.kettle}</g>
        <g transform="translate(312 135) scale(.59)">${art.mug}</g>
        <rect y="235" width="440" height="9" rx="4.5" fill="#a9794f"/>
      </svg>
    </div>
  </header>`;
}

export function renderProducts(): Markup {
  const cards = Object.entries(catalogue).map(
    ([id, { name, price, variants, tags }]) => html`<li>
      <div class="picture">
        <svg viewBox="0 0 200 200" aria-hidden="true">
          <ellipse cx="100" cy="171" rx="62" ry="5" opacity=".1"/>${art[id as ProductId]}
        </svg>
        ${tags?.includes("final-sale") && html`<span class="badge">Final sale</span>`}
      </div>
      <h3>${name}</h3>
      <p>$${price / 100} <span>${variants.map((variant) => variant.value).join(" · ")}</span></p>
    </li>`,
  );
  return html`<section class="section" id="goods"><h2>Kitchen and home</h2><ul class="products">${cards}</ul></section>`;
}
