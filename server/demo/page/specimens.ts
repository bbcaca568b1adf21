import { html } from "hono/html";
import type { RawOrder } from "../../../schema/raw-order.ts";
import type { ApiDialect } from "../dialects.ts";
import type { Markup } from "./markup.ts";

/** One order as its API has just spelled it. */
export interface Specimen {
  dialect: ApiDialect;
  order: RawOrder;
}

const FIELDS = ["status", "total", "refunded", "deliveredAt"] as const;

export function renderSpecimens(specimens: Specimen[]): Markup {
  const cards = specimens.map(
    ({ dialect, order }) => html`<li>
      <h3>GET /${dialect.id}/orders/${order.id}</h3>
      <p>${dialect.description}</p>
      <dl>${FIELDS.map((field) => html`<div><dt>${field}</dt><dd>${JSON.stringify(order[field])}</dd></div>`)}</dl>
    </li>`,
  );
  return html`<section class="section" id="apis">
    <h2>Three order APIs that disagree</h2>
    <p>This shop keeps its orders in three systems. Handrail turns their times, statuses and amounts into one form
      before a model or a rule sees them.</p>
    <ul class="specimens">${cards}</ul>
  </section>`;
}
