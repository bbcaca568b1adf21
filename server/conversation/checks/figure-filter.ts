import { blanked, type Figure, findFigures, unfinishedFrom } from "./figures/figures.ts";

/** `before` and `after` are the reply around the figure, with no figure in them that has not passed. */
export type Supports = (figure: Figure, before: string, after: string) => boolean;

/** How much released text is read again, for a label such as "tracking number" or the start of a bare address. */
const CONTEXT = 80;

/** How often a total may wait for parts that follow it, and that are totals themselves. */
const LATER_PASSES = 2;
/** A reply with more wrong figures than this is past saving, so the rest are not worked out. */
const MAX_UNGROUNDED = 40;

/** A figure may rest on others in the reply, before it or after, but only on those that stand without it. */
export function ungroundedFigures(text: string, supports: Supports): Figure[] {
  let open: Figure[] = [];
  // First as the stream is read, so that what was shown there always stands.
  for (const figure of findFigures(text)) {
    const isTried = open.length < MAX_UNGROUNDED;
    if (!isTried || !supports(figure, blanked(text.slice(0, figure.start), open), "")) open.push(figure);
  }
  for (let pass = 0; pass < LATER_PASSES && open.length < MAX_UNGROUNDED; pass += 1) {
    const passed = blanked(text, open);
    open = open.filter((figure) => !supports(figure, passed.slice(0, figure.start), passed.slice(figure.end)));
  }
  return open;
}

/**
 * Lets a streamed reply through, but for the words that may become a figure. It shuts at the first that the words so
 * far do not support, such as a total whose parts are still to come.
 */
export class FigureFilter {
  readonly #supports: Supports;
  #text = "";
  #released = 0;
  #shut = false;

  constructor(supports: Supports) {
    this.#supports = supports;
  }

  /** What is still held back. It may be shown once the whole reply has been found grounded. */
  get held(): string {
    return this.#text.slice(this.#released);
  }

  /** Returns the text that may be shown now. */
  push(delta: string): string {
    this.#text += delta;
    if (this.#shut) return "";
    const from = this.#released;
    const offset = Math.max(0, from - CONTEXT);
    const recent = this.#text.slice(offset);
    let until = unfinishedFrom(recent);
    for (const figure of findFigures(recent)) {
      if (offset + figure.end <= from || figure.start >= until) continue;
      const mayGrow = figure.end > until || !/[\s。、，]/.test(recent.slice(figure.end));
      this.#shut = !mayGrow && !this.#supports(figure, this.#text.slice(0, offset + figure.start), "");
      if (mayGrow || this.#shut) until = figure.start;
      if (this.#shut) break;
    }
    this.#released = Math.max(from, offset + until);
    return this.#text.slice(from, this.#released);
  }
}
