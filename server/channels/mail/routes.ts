import { createHash, timingSafeEqual } from "node:crypto";
import { mailReceiptSchema } from "../../../schema/api/inbox.ts";
import { HttpError } from "../../http/errors.ts";
import { type App, addRoutes, bearerToken, type Guard, route } from "../../http/route.ts";
import type { Services } from "../../http/services.ts";
import { MAX_MAIL_BYTES, receiveMail } from "./receive.ts";
import { postedMessage } from "./ways/posted-message.ts";
import { readRaw } from "./ways/read-raw.ts";

/** The rest is read and dropped, as a relay that cannot finish sending never reads the answer. */
const MOST_READ_BYTES = 8 * MAX_MAIL_BYTES;

function isSame(given: string, secret: string): boolean {
  const digest = (text: string): Uint8Array => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(secret));
}

export function addMailRoutes(app: App, services: Services): void {
  const secret = services.config.mail?.inbound?.secret;
  const guard: Guard<void> = {
    schemes: ["inboundSecret"],
    check(c) {
      if (secret && isSame(bearerToken(c) ?? "", secret)) return;
      const message = secret
        ? "Send the configuration's mail.inbound.secret as a bearer token."
        : "This route is closed, as the configuration has no mail.inbound.secret.";
      throw new HttpError({ code: "unauthorized", message });
    },
  };

  addRoutes(app, [
    route(
      "POST /v1/mail/inbound",
      { summary: "Take one raw message, as message/rfc822", guard, reply: mailReceiptSchema, status: 202 },
      async ({ c }) => {
        const { raw, tooLarge } = await readRaw(c.req.raw.body?.values({ preventCancel: true }) ?? [], MOST_READ_BYTES);
        return receiveMail(services, postedMessage(raw, c.req.raw.headers), { tooLarge });
      },
    ),
  ]);
}
