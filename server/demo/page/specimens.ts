import { html } from "hono/html";
import type { ApiDialect } from "../dialects.ts";
import type { Markup } from "./markup.ts";

/** One order as its API has just spelled it. */
export interface Specimen {
  dialect: ApiDialect;
  path: string;
  names: Record<string, string>;
  order: Record<string, unknown>;
}

const FIELDS = ["status", "total", "refunded", "deliveredAt"] as const;

export function renderSpecimens(specimens: Specimen[]): Markup {
  const cards = specimens.map(
    ({ dialect, path, names, order }) => html`<li>
      <h3>GET ${path}</h3>
      <p>${dialect.description}</p>
      <dl>${FIELDS.map((field) => names[field] ?? field).map((field) => html`<div><dt>${field}</dt><dd>${JSON.stringify(order[field])}</dd></div>`)}</dl>
    </li>`,
  );
  return html`<section class="section" id="apis">
    <h2>Three order APIs that disagree</h2>
    <p>This shop keeps its orders in three systems. Handrail turns their times, statuses and amounts into one form
      before a model or a rule sees them.</p>
    <ul class="specimens">${cards}</ul>
  </section>`;
}
