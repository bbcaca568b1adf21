import { createHash } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import type { Config } from "../../schema/config/config.ts";
import { fail } from "../../schema/result.ts";
import { deliveryLog, goneQueues } from "../../schema/tables/shop/deliveries.ts";
import type { QueueHost } from "./delivery-queue.ts";
import { type Attempt, loggedOutcome, type Outlet, type Parcel, type Sent } from "./outlet.ts";
import type { OutsideQueue } from "./outside-queue.ts";
import { slackQueue } from "./slack.ts";
import { webhookQueue } from "./webhook.ts";
import { zendeskQueue } from "./zendesk.ts";

/** The configured queues, each under the target that stands for its address in the store. */
export function outsideQueues(
  { webhooks, slack, zendesk }: Config,
  platform: QueueHost["platform"],
): Map<string, OutsideQueue> {
  const queues = webhooks.map((webhook) => webhookQueue(webhook, platform));
  if (slack) queues.push(slackQueue(slack, platform.fetch));
  if (zendesk) queues.push(zendeskQueue(zendesk, platform));
  return new Map(
    queues.map((queue) => [createHash("sha256").update(`${queue.channel} ${queue.address}`).digest("hex"), queue]),
  );
}

/** Sends to outside queues and keeps the delivery log in step. */
export function outsideOutlet(queues: Map<string, OutsideQueue>, { db, now }: QueueHost["platform"]): Outlet {
  async function send(parcel: Parcel): Attempt {
    const queue = queues.get(parcel.target);
    if (!queue) return fail("rejected", "This destination is no longer configured");
    if (db.select().from(goneQueues).where(eq(goneQueues.target, parcel.target)).get()) {
      return fail("rejected", "Not sent, because this destination answered 410 earlier. Redeliver to turn it back on");
    }
    db.update(deliveryLog)
      .set({ attempts: sql`${deliveryLog.attempts} + 1` })
      .where(eq(deliveryLog.id, parcel.id))
      .run();
    return queue.send(parcel);
  }

  function record({ id, target }: Parcel, outcome: Sent): void {
    if (outcome.status === 410) db.insert(goneQueues).values({ target }).onConflictDoNothing().run();
    db.update(deliveryLog)
      .set({ ...loggedOutcome(outcome), updatedAt: now() })
      .where(eq(deliveryLog.id, id))
      .run();
  }

  return { longestWait: 10 * 60_000, send, record };
}
