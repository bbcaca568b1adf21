import { randomBytes } from "node:crypto";
import { StartupError } from "../ports/startup-error.ts";
import type { ShopContext } from "./context.ts";
import { readSetting, type SettingName, writeSetting } from "./setting-rows.ts";

const WRONG_STAMP = {
  demo: "This store holds the demo shop's sample data, so it cannot run a live shop. Start with a new data folder (--data) or a new Worker name.",
  live: "This store belongs to a live shop, so it cannot run the demo. Give its configuration, or start the demo with another data folder (--data).",
};

/** What is fixed when a store is made. The constructor throws when the store is stamped as the other kind. */
export class Settings {
  readonly #context: ShopContext;
  readonly #secret: string;

  constructor(context: ShopContext, secret: string | null) {
    this.#context = context;
    const stamp = context.config.demo ? "demo" : "live";
    if (this.#keepFirst("stamp", stamp) !== stamp)
      throw new StartupError(WRONG_STAMP[stamp === "demo" ? "live" : "demo"]);
    this.#secret = secret ?? this.#keepFirst("secret", randomBytes(32).toString("base64url"));
  }

  /** Signs tokens and keys the digests of codes. */
  secret(): string {
    return this.#secret;
  }

  #keepFirst(name: SettingName, value: string): string {
    const { db } = this.#context.platform;
    const stored = readSetting(db, name);
    if (stored === undefined) writeSetting(db, name, value);
    return stored ?? value;
  }
}
