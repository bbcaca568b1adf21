import type { WidgetSettings } from "../../schema/customer-api.ts";
import type { SessionStore } from "./session-store.ts";

/** What a shop's page can ask of the widget. */
export interface Commands {
  open(): void;
  close(): void;
  /** Takes a token that the shop's server signed, so that a signed-in customer needs no mailed code. */
  identify(identityToken: string): void;
  /** Signs out and forgets the chat. */
  reset(): void;
}

export type Call = { [Name in keyof Commands]: [Name, ...Parameters<Commands[Name]>] }[keyof Commands];

/** `window.Handrail`. Until the script has loaded, the page's own stub collects calls in `q`. */
export type PageApi = ((...call: Call) => void) & Partial<Commands> & { q?: Call[] };

/** What the loader hands to the chat. */
export interface ChatHost {
  baseUrl: string;
  root: ShadowRoot;
  container: HTMLElement;
  settings: WidgetSettings;
  sessions: SessionStore;
  identityToken: string | null;
  close(): void;
}

/** What the chat hands back. */
export interface MountedChat extends Pick<Commands, "identify" | "reset"> {
  focus(): void;
}

export type MountChat = (host: ChatHost) => MountedChat;

declare global {
  interface Window {
    Handrail?: PageApi;
  }
}
