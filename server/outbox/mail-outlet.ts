import { and, eq } from "drizzle-orm";
import type { MailConfig } from "../../schema/config/mail.ts";
import { fail } from "../../schema/result.ts";
import { deliveries, deliveryLog } from "../../schema/tables/shop/deliveries.ts";
import type { Mail, Mailer } from "../ports/mailer.ts";
import type { QueueHost } from "./delivery-queue.ts";
import { type Attempt, loggedOutcome, type Outlet, type Parcel, type Sent } from "./outlet.ts";
import { unseal } from "./seal.ts";

interface Parts {
  platform: QueueHost["platform"];
  config: MailConfig | undefined;
  secret: string;
  mailer: Mailer | null;
}

/** Sends mail. One that fails gets a row in the delivery log, with its address and subject but none of its content. */
export class MailOutlet implements Outlet {
  readonly longestWait = 60_000;
  /** The latest outcome of each mail that someone is waiting for. */
  readonly watched = new Map<string, Sent | null>();
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  readonly send = async ({ id, target, payload }: Parcel): Attempt => {
    const { mailer } = this.#parts;
    const content = this.#open(payload);
    if (content === null) return fail("rejected", "The signing secret has changed since this mail was written");
    if (!mailer) return fail("unavailable", "Mail is not configured");
    return mailer({ ...content, key: id, to: target });
  };

  readonly record = ({ id, target, payload }: Parcel, outcome: Sent): void => {
    const { db, now } = this.#parts.platform;
    if (this.watched.has(id)) this.watched.set(id, outcome);
    const attempts = this.attemptsAt(id);
    // It was taken back during the attempt, perhaps by an erasure.
    if (attempts === undefined) return;
    const changes = { ...loggedOutcome(outcome), attempts, updatedAt: now() };
    const isLogged = db.update(deliveryLog).set(changes).where(eq(deliveryLog.id, id)).returning().get();
    if (isLogged || outcome.ok) return;
    const about = { target, host: this.#host(), subject: this.#open(payload)?.subject, payload: "" };
    db.insert(deliveryLog)
      .values({ id, channel: "mail", ...about, ...changes, createdAt: now() })
      .run();
  };

  /** Undefined once the mail has left the outbox. */
  attemptsAt(id: string): number | undefined {
    const { attempts } = deliveries;
    return this.#parts.platform.db.select({ attempts }).from(deliveries).where(eq(deliveries.id, id)).get()?.attempts;
  }

  /** For a mail that is taken back while it waits for another attempt. */
  giveUp(id: string): void {
    this.#parts.platform.db
      .update(deliveryLog)
      .set({ status: "failed" })
      .where(and(eq(deliveryLog.id, id), eq(deliveryLog.channel, "mail"), eq(deliveryLog.status, "pending")))
      .run();
  }

  #open(payload: string): Omit<Mail, "key" | "to"> | null {
    return JSON.parse(unseal(this.#parts.secret, payload) ?? "null");
  }

  #host(): string {
    const { config } = this.#parts;
    return !config ? "" : config.type === "smtp" ? config.host : new URL(config.baseUrl).host;
  }
}
