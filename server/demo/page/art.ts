import { html } from "hono/html";
import type { ProductId } from "../catalogue.ts";
import type { Markup } from "./markup.ts";

/** SVG shapes for a 200 × 200 box, each standing on y = 170. */
export const art: Record<ProductId, Markup> = {
  kettle: html`
    <path d="M64 154c-30 0-20-42-28-60-3-7-8-9-15-8" fill="none" stroke="#376353" stroke-width="7" stroke-linecap="round"/>
    <path d="M126 94l28-7" stroke="#376353" stroke-width="7"/>
    <path d="M155 87l17 54" stroke="#b98a5a" stroke-width="13" stroke-linecap="round"/>
    <rect x="93" y="62" width="14" height="17" rx="5" fill="#b98a5a"/>
    <path d="M74 85q2-9 26-9t26 9z" fill="#2d5345"/>
    <path d="M72 84h56l18 77q2 9-8 9H62q-10 0-8-9z" fill="#437664"/>
    <path d="M113 84h15l18 77q2 9-8 9h-16z" opacity=".13"/>
    <path d="M80 97l-10 56" stroke="#fff" stroke-width="4" stroke-linecap="round" opacity=".22"/>`,
  mug: html`
    <path d="M82 68c-9-11 9-16 0-28m24 28c-9-11 9-16 0-28" fill="none" stroke="#a39a8c" stroke-width="4" stroke-linecap="round" opacity=".6"/>
    <path d="M132 102h9a20 20 0 0 1 0 42h-9" fill="none" stroke="#b05534" stroke-width="11"/>
    <path d="M52 88q0-5 5-5h74q5 0 5 5v62q0 20-20 20H72q-20 0-20-20z" fill="#c96b47"/>
    <path d="M52 144q21-7 42 0t42 0v6q0 20-20 20H72q-20 0-20-20z" fill="#e6cfae"/>
    <path d="M118 83h13q5 0 5 5v62q0 20-20 20h-6q8-6 8-20z" opacity=".1"/>
    <path d="M65 96v34" stroke="#fff" stroke-width="4" stroke-linecap="round" opacity=".28"/>`,
  lamp: html`
    <circle cx="100" cy="92" r="15" fill="#fff0c2"/>
    <path d="M95 100h10l13 65q1 5-4 5H86q-5 0-4-5z" fill="#cf9435"/>
    <path d="M101 100h4l13 65q1 5-4 5h-8z" opacity=".12"/>
    <path d="M130 92v24" stroke="#a9794f" stroke-width="1.5"/><circle cx="130" cy="118" r="3" fill="#a9794f"/>
    <path d="M42 90a58 56 0 0 1 116 0q0 4-4 4H46q-4 0-4-4z" fill="#e2a843"/>
    <path d="M108 34.5A58 56 0 0 1 158 90q0 4-4 4h-17q0-42-29-59.5z" opacity=".09"/>
    <path d="M58 76q5-20 24-28" fill="none" stroke="#fff" stroke-width="4" stroke-linecap="round" opacity=".35"/>`,
  pot: html`
    <rect x="22" y="113" width="156" height="11" rx="5.5" fill="#35587a"/>
    <path d="M96 76h8v12h-8z" fill="#a9794f"/><rect x="86" y="70" width="28" height="8" rx="4" fill="#d2a560"/>
    <path d="M42 103q8-18 58-18t58 18z" fill="#4d7aa5"/>
    <path d="M42 106h116v40q0 24-24 24H66q-24 0-24-24z" fill="#44709a"/>
    <path d="M136 106h22v40q0 24-24 24h-10q12-8 12-24z" opacity=".13"/>
    <rect x="37" y="101" width="126" height="8" rx="4" fill="#35587a"/>
    <path d="M56 122v22" stroke="#fff" stroke-width="4" stroke-linecap="round" opacity=".25"/>`,
  planter: html`
    <path d="M99 118C62 112 46 86 48 60c30 6 50 28 51 58z" fill="#5c8f68"/>
    <path d="M101 118c38-4 54-28 54-52-30 2-52 22-54 52z" fill="#6fa176"/>
    <path d="M100 118C78 88 80 54 102 28c20 28 20 60-2 90z" fill="#437664"/>
    <path d="M100 116l2-64" stroke="#fff" stroke-width="2" stroke-linecap="round" opacity=".25"/>
    <path d="M68 124h64l-7 40q-1 6-7 6H82q-6 0-7-6z" fill="#c96b47"/>
    <path d="M68 124h64l-7 40q-1 6-7 6h-7l5-39H69z" opacity=".12"/>
    <rect x="62" y="111" width="76" height="16" rx="4" fill="#d67d58"/>`,
  press: html`
    <path d="M128 86h16q8 0 8 8v44q0 8-8 8h-16" fill="none" stroke="#7c5638" stroke-width="9"/>
    <path d="M55 68h75v94q0 8-8 8H70q-8 0-8-8V80z" fill="#b9ced3" opacity=".75"/>
    <path d="M66 106h60v54q0 6-6 6H72q-6 0-6-6z" fill="#593826"/>
    <path d="M96 40v64M66 104h60" stroke="#8b8f92" stroke-width="4"/>
    <circle cx="96" cy="37" r="8" fill="#7c5638"/>
    <path d="M60 70q4-14 36-14t36 14z" fill="#d2a560"/>
    <path d="M61 86h70M61 146h70" stroke="#d2a560" stroke-width="6"/>
    <path d="M74 115v21" stroke="#fff" stroke-width="4" stroke-linecap="round" opacity=".25"/>`,
  apron: html`
    <path d="M82 62c-4-42 40-42 36 0M58 100c-22 2-12 28-26 38m110-38c22 2 12 28 26 38" fill="none" stroke="#b98a5a" stroke-width="4" stroke-linecap="round"/>
    <path d="M77 58h46q2 34 21 39l4 67q0 6-6 6H58q-6 0-6-6l4-67q19-5 21-39z" fill="#8b9c78"/>
    <path d="M113 58h10q2 34 21 39l4 67q0 6-6 6h-12l-3-66q-13-14-14-46z" opacity=".08"/>
    <path d="M76 118h48v22q0 8-8 8H84q-8 0-8-8z" fill="#758662"/>
    <path d="M100 120v26M80 123h40" stroke="#f1e9d8" stroke-width="1.5" stroke-dasharray="3 3"/>
    <circle cx="83" cy="65" r="2.5" fill="#e6cfae"/><circle cx="117" cy="65" r="2.5" fill="#e6cfae"/>`,
  throw: html`
    <path d="M52 140h104v30H52a15 15 0 0 1 0-30z" fill="#93432c"/>
    <path d="M54 110h102v30H54a15 15 0 0 1 0-30z" fill="#ab5235"/>
    <path d="M56 80h100v30H56a15 15 0 0 1 0-30z" fill="#c2603c"/>
    <path d="M76 80v90m52-90v90" stroke="#f1dcb8" stroke-width="9" opacity=".75"/>
    <path d="M88 80v90m28-90v90" stroke="#f1dcb8" stroke-width="2" opacity=".75"/>
    <path d="M58 95h98M56 125h100M54 155h102" stroke="#000" stroke-width="2" stroke-linecap="round" opacity=".16"/>
    <path d="M161 81v89" stroke="#d9b98a" stroke-width="11" stroke-dasharray="2.5 3.5"/>`,
};

/** The product's drawing with a crack in it. The page's script turns it into a file. */
export function crackedArt(product: ProductId): Markup {
  return html`<svg viewBox="0 0 200 200" width="800" height="800" aria-hidden="true">
    <path d="M0 0h200v200H0z" fill="#efe7da"/><path d="M0 166h200v34H0z" fill="#d8c7ab"/>
    ${art[product]}
    <path d="M104 86l-9 18 12 11-11 17 9 12-5 20M107 115l14 5" fill="none" stroke="#241c16" stroke-width="3"/>
  </svg>`;
}
