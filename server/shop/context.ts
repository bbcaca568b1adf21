import type { Config } from "../../schema/config/config.ts";
import type { Orders } from "../ports/orders.ts";
import type { OwnActions } from "../ports/own-action.ts";
import type { Platform } from "../ports/platform.ts";

/** What every module of the Shop is given. A module that needs another takes it as a further argument. */
export interface ShopContext {
  /** No `wakeAt`: the Shop has one wake-up for all of its modules. */
  platform: Omit<Platform, "wakeAt">;
  config: Config;
  orders: Orders;
  ownActions: OwnActions;
  /** Call after storing or moving a due time, inside a transaction or not. It asks each `Timed` module again. */
  rearm(): void;
}

/** A module with stored work that falls due. */
export interface Timed {
  /** It deletes, and calls nothing outside, so it also runs while the store refuses writes. */
  readonly freesRoom?: boolean;
  /** The earliest due time in its rows. Work under way must have moved its own time forward first. */
  nextDue(): number | null;
  /** Does whatever is due, which may be nothing. It can be called again before an earlier call has finished. */
  runDue(): Promise<void> | void;
}
