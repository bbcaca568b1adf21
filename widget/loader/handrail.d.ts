// The widget's page API. This file imports nothing, so a shop can copy it into its own project.

/** Each event, with what its listeners receive. */
export interface HandrailEvents {
  /** The launcher is on the page. A listener added later is called at once. */
  ready: undefined;
  open: undefined;
  close: undefined;
  /** A new message. History that is loaded again fires nothing. */
  message: { author: "customer" | "agent" | "staff" | "system"; text: string };
  /** The number of unread replies, whenever it changes. */
  unread: number;
}

export interface HandrailCommands {
  open(): void;
  close(): void;
  /** Takes a token that the shop's server signed, so that a signed-in customer needs no mailed code. */
  identify(identityToken: string): void;
  /** Signs out and forgets the chat. */
  reset(): void;
  /** Returns a function that removes the listener. */
  on<Name extends keyof HandrailEvents>(event: Name, listener: (detail: HandrailEvents[Name]) => void): () => void;
  /** Takes the widget off the page and keeps the chat. Running the script again brings it back. */
  destroy(): void;
}

type Plain = Exclude<keyof HandrailCommands, "on">;

export type HandrailCall =
  | { [Name in Plain]: [Name, ...Parameters<HandrailCommands[Name]>] }[Plain]
  | { [Name in keyof HandrailEvents]: ["on", Name, (detail: HandrailEvents[Name]) => void] }[keyof HandrailEvents];

/** Until the script has loaded there are no methods, and the page's own stub collects calls in `q`. */
export type HandrailApi = ((...call: HandrailCall) => void) & Partial<HandrailCommands> & { q?: HandrailCall[] };

declare global {
  interface Window {
    Handrail?: HandrailApi;
  }
}
