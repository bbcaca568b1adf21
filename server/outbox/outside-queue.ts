import type { QueueKind } from "../../schema/api/deliveries.ts";
import type { Config } from "../../schema/config/config.ts";
import { consoleBase } from "../../schema/config/console-address.ts";
import type { Ticket } from "../../schema/domain/ticket.ts";
import type { Outlet } from "./outlet.ts";

export interface Announcement {
  ticket: Ticket;
  /** The ticket in the console. Null when the configuration gives it no address. */
  url: string | null;
  /** It had been resolved, and a mail has put it back in the queue. */
  isBack?: boolean;
}

export function ticketUrl(config: Config, { id }: Ticket): string | null {
  const base = consoleBase(config);
  return base ? `${base}/console/tickets/${encodeURIComponent(id)}` : null;
}

/** A configured place that hears of every new ticket. */
export interface OutsideQueue {
  channel: QueueKind;
  /** It may hold a secret, so only its host and its digest are stored. */
  address: string;
  /** The payload, written once so that every attempt sends the same. */
  write(announcement: Announcement): string;
  send: Outlet["send"];
}
