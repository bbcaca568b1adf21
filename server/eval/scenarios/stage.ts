import type { LedgerEntry } from "../../../schema/domain/ledger.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import type { BrowserVisit } from "../../channels/widget/browser-visit.ts";
import type { ConversationApi } from "../../ports/conversation-api.ts";
import type { OrderSource } from "../../ports/order-source.ts";
import type { OwnActions } from "../../ports/own-action.ts";

/** A real Conversation over a real Shop that is thrown away after one run. A runtime builds it. */
export interface Stage {
  conversation: ConversationApi;
  /** The customer plays in the widget. */
  browser: BrowserVisit;
  /** Signs the customer in. */
  identityToken: string;
  /** Resolves when the chat and the Shop have nothing left to do. */
  settle(): Promise<void>;
  ledger(): LedgerEntry[];
  tickets(): Ticket[];
  close(): Promise<void>;
}

export interface Shopper {
  name: string;
  email: string;
}

export type OpenStage = (
  policy: Policy,
  source: OrderSource,
  shopper: Shopper,
  ownActions?: OwnActions,
) => Promise<Stage>;
