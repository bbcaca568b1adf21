import { Webhook } from "standardwebhooks";
import type { ResendInboundConfig } from "../../../../schema/config/mail.ts";
import { HttpError } from "../../../http/errors.ts";
import { parseInput, readBytes } from "../../../http/input.ts";
import { type App, addRoutes, type HttpContext, route } from "../../../http/route.ts";
import type { Services } from "../../../http/services.ts";
import { receiveMail } from "../receive.ts";
import { downloadFromResend } from "./resend-download.ts";
import { bounceReport, noticeOfLoss, ourEventSchema, type ReceivedEvent, resendEventSchema } from "./resend-events.ts";

const MAX_EVENT_BYTES = 1_000_000;
/** A new mail may not be found at once. After this long, waiting has not helped. */
const NOT_FOUND_FOR_MS = 600_000;
const BAD_SIGNATURE = "The signature is missing, over five minutes old, or not made with mail.inbound.resend.secret";

/** Resend repeats an event until it gets a 2xx, so all else is for what a later try can mend. */
export function addResendWebhook(app: App, services: Services): void {
  // Anyone can post here, so a refusal raises no banner, and is logged once until a good event comes.
  let isRefusalLogged = false;
  function refuse(c: HttpContext, message: string): never {
    if (c.req.header("svix-signature") && !isRefusalLogged) {
      isRefusalLogged = true;
      services.log("warn", "An event for Resend's webhook was refused", { cause: message });
    }
    throw new HttpError({ code: "unauthorized", message });
  }

  addRoutes(app, [
    route("POST /v1/mail/resend", { summary: "Take a signed event from Resend's webhook" }, async ({ c }) => {
      const config = services.config.mail?.inbound?.resend;
      if (!config) return refuse(c, "mail.inbound.resend is not configured");
      const signed = (await readSigned(c, config.secret)) ?? refuse(c, BAD_SIGNATURE);
      isRefusalLogged = false;
      if (!ourEventSchema.safeParse(signed).success) return;
      // One that cannot be read stays among the failures in Resend's log, where it can be replayed.
      const event = parseInput(resendEventSchema, signed);
      if (event.type === "email.received") await takeReceived(services, config, event);
      else await receiveMail(services, bounceReport(event));
    }),
  ]);
}

/** Null unless its signature holds. */
async function readSigned({ req }: HttpContext, secret: string): Promise<unknown> {
  const body = await readBytes(req.raw, MAX_EVENT_BYTES);
  const names = ["id", "timestamp", "signature"];
  const headers = Object.fromEntries(names.map((name) => [`webhook-${name}`, req.header(`svix-${name}`) ?? ""]));
  try {
    return new Webhook(secret).verify(body, headers);
  } catch {
    return null;
  }
}

async function takeReceived(services: Services, config: ResendInboundConfig, event: ReceivedEvent): Promise<void> {
  const { shop, fetch, log } = services;
  const mail = await downloadFromResend(config, fetch, event.data.email_id);
  if (mail.ok) {
    await receiveMail(services, mail.value.raw, { tooLarge: mail.value.tooLarge });
    return shop.noteResendFault(null);
  }
  const { code, message } = mail.error;
  log("error", "A mail could not be fetched from Resend", { cause: message });
  const isRecent = Date.now() - Date.parse(event.created_at) < NOT_FOUND_FOR_MS;
  if (code === "lost" || (code === "not_found" && !isRecent)) {
    await receiveMail(services, noticeOfLoss(event, message), { unreadable: true });
    return shop.noteResendFault(null);
  }
  await shop.noteResendFault(`${message} Resend tries again for about a day.`);
  throw new HttpError({ code: "unavailable", message, retryAfterSeconds: 60 });
}
