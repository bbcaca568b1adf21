import { Webhook } from "standardwebhooks";
import type { Config } from "../../schema/config.ts";
import { fail } from "../../schema/result.ts";
import type { Platform } from "../ports/platform.ts";
import type { Channel } from "./channel.ts";
import { post } from "./post.ts";

/** The standard's secrets are base64. Any other text is used as the key's own bytes. */
function signerFor(secret: string): Webhook {
  try {
    return new Webhook(secret);
  } catch {
    return new Webhook(new TextEncoder().encode(secret), { format: "raw" });
  }
}

/** Signs as Standard Webhooks asks. The secret is read at each attempt, so a rotated one applies to waiting rows. */
export function webhookChannel(webhooks: Config["webhooks"], platform: Pick<Platform, "fetch" | "now">): Channel {
  return {
    longestWait: 10 * 60_000,
    async send({ id, target, payload }) {
      const webhook = webhooks.find(({ url }) => url === target);
      if (!webhook) return fail("rejected", "The webhook is no longer configured");
      const seconds = Math.floor(platform.now() / 1000);
      return post(platform.fetch, {
        url: target,
        headers: {
          "webhook-id": id,
          "webhook-timestamp": String(seconds),
          "webhook-signature": signerFor(webhook.secret).sign(id, new Date(seconds * 1000), payload),
        },
        body: payload,
        finalStatuses: [410, 413],
      });
    },
  };
}
