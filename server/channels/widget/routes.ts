import { randomUUID } from "node:crypto";
import { accepts } from "hono/accepts";
import { z } from "zod";
import { contactSchema, seenSchema } from "../../../schema/api/out-of-hours.ts";
import {
  confirmationSchema,
  customerMessageSchema,
  escalationSchema,
  identifySchema,
  queueStatusSchema,
  ratingSchema,
  requestCodeSchema,
  startConversationSchema,
  submitCodeSchema,
  widgetQuerySchema,
  widgetSettingsSchema,
} from "../../../schema/api/widget.ts";
import { storedEventSchema } from "../../../schema/domain/events.ts";
import { MAX_PHOTO_BYTES, photoSchema } from "../../../schema/domain/photo.ts";
import { allowShopOrigins } from "../../http/cors.ts";
import { HttpError, unwrap } from "../../http/errors.ts";
import { parseInput, readBytes } from "../../http/input.ts";
import { sendPhoto } from "../../http/photo-reply.ts";
import { type App, addRoutes, bearerToken, type Guard, type HttpContext, route } from "../../http/route.ts";
import type { Services } from "../../http/services.ts";
import { sendStream } from "../../http/sse.ts";
import { translateDefault } from "../../texts/policy-wording.ts";
import { languages, say } from "../../texts/say.ts";
import { brandStyles } from "./brand.ts";
import type { BrowserVisit } from "./browser-visit.ts";
import { readToken, signToken } from "./conversation-token.ts";

const cursorSchema = z
  .string()
  .regex(/^\d{1,15}$/, "Must be the seq of an event, or 0")
  .default("0")
  .transform(Number);
const resumeSchema = z.object({ "Last-Event-ID": cursorSchema });

/** The first language in `Accept-Language` that there are texts for, or else "". */
function askedLanguage(c: HttpContext): string {
  return accepts(c, {
    header: "Accept-Language",
    supports: Object.keys(languages),
    default: "",
    match: (asked, { supports }) =>
      asked.flatMap(({ type }) => type.toLowerCase().split("-", 1)).find((code) => supports.includes(code)) ?? "",
  });
}

export function addCustomerRoutes(app: App, { config, guided, shop, visit }: Services): void {
  let knownSecret: string | undefined;
  const secret = async (): Promise<string> => (knownSecret ??= await shop.secret());

  const guard: Guard<BrowserVisit> = {
    schemes: ["conversationToken"],
    async check(c) {
      const id = c.req.param("id") ?? "";
      const tokenId = readToken(await secret(), id, bearerToken(c) ?? "");
      if (tokenId !== null) return visit("browser", id, tokenId);
      throw new HttpError({
        code: "unauthorized",
        message: "The Authorization header must hold this conversation's token, as in: Bearer TOKEN",
      });
    },
  };

  const cors = allowShopOrigins(config);
  app.use("/v1/widget", cors);
  // Staff read a chat's transcript under the same prefix, and no other site may.
  app.use("/v1/conversations/*", (c, next) => (c.req.path.endsWith("/transcript") ? next() : cors(c, next)));

  addRoutes(app, [
    route(
      "GET /v1/widget",
      { summary: "The widget's settings", query: widgetQuerySchema, reply: widgetSettingsSchema },
      async ({ query: { locale } }) => {
        const widget = await shop.widget();
        const launcher = { open: say(locale, "launcher.open"), close: say(locale, "launcher.close") };
        return {
          ...widget,
          styles: brandStyles(widget.color),
          launcher,
          starters: widget.starters.map((text) => translateDefault(locale, text)),
          guided,
        };
      },
    ),
    route(
      "POST /v1/conversations",
      {
        summary: "Start a conversation",
        body: startConversationSchema,
        reply: z.object({ id: z.string(), token: z.string() }),
        status: 201,
      },
      async ({ c, body: { identityToken = null, locale = null } }) => {
        unwrap(await shop.admitChat(c.env.ip));
        const [id, tokenId] = [randomUUID(), randomUUID()];
        unwrap(await visit("browser", id, tokenId).start({ identityToken, locale }));
        return { id, token: signToken(await secret(), id, tokenId) };
      },
    ),
    route(
      "POST /v1/conversations/:id/messages",
      { summary: "Send a message; a repeated id is ignored", guard, body: customerMessageSchema, status: 202 },
      async ({ c, caller, body }) => unwrap(await caller.postMessage(body, c.get("traceId"), c.env.ip)),
    ),
    route(
      "POST /v1/conversations/:id/photos",
      { summary: "Send a photo: the body is a JPEG, PNG or WebP file", guard, reply: photoSchema, status: 201 },
      async ({ c, caller }) => unwrap(await caller.postPhoto(await readBytes(c.req.raw, MAX_PHOTO_BYTES))),
    ),
    route(
      "GET /v1/conversations/:id/photos/:photoId",
      { summary: "Read a photo of this chat, as an image file", guard },
      async ({ c, caller, params }) => sendPhoto(c, async (part) => unwrap(await caller.photo(params.photoId, part))),
    ),
    route(
      "GET /v1/conversations/:id/events",
      {
        summary: "Read the events after a seq, or follow them with Accept: text/event-stream",
        guard,
        query: z.object({ after: cursorSchema }),
        reply: z.object({ items: z.array(storedEventSchema), next: z.null() }),
      },
      async ({ c, caller, query: { after } }) => {
        if (!c.req.header("accept")?.includes("text/event-stream")) {
          return { items: unwrap(await caller.events(after, askedLanguage(c))), next: null };
        }
        // A client that reconnects keeps its first address, so the header may be ahead of `after`.
        const resume = parseInput(resumeSchema, { "Last-Event-ID": c.req.header("last-event-id") || undefined });
        return sendStream(c, unwrap(await caller.stream(Math.max(after, resume["Last-Event-ID"]), askedLanguage(c))));
      },
    ),
    route(
      "POST /v1/conversations/:id/verification",
      { summary: "Mail a code; the answer is the same for every address", guard, body: requestCodeSchema, status: 202 },
      async ({ c, caller, body }) => unwrap(await caller.requestCode(body.email, c.env.ip)),
    ),
    route(
      "POST /v1/conversations/:id/verification/code",
      { summary: "Check a mailed code", guard, body: submitCodeSchema },
      async ({ c, caller, body }) => {
        const result = await caller.submitCode(body.code, c.env.ip);
        if (!result.ok && result.error.code === "different_customer") throw new HttpError(result.error, 400);
        return unwrap(result);
      },
    ),
    route(
      "POST /v1/conversations/:id/identity",
      { summary: "Verify with the shop's signed identity token", guard, body: identifySchema },
      async ({ caller, body }) => unwrap(await caller.identify(body.identityToken)),
    ),
    route("DELETE /v1/conversations/:id/token", { summary: "Sign out", guard, status: 204 }, async ({ caller }) =>
      unwrap(await caller.signOut()),
    ),
    route(
      "POST /v1/conversations/:id/proposals/:proposalId/confirm",
      { summary: "Confirm a proposal, or one of its options", guard, body: confirmationSchema, status: 202 },
      async ({ caller, params, body }) =>
        unwrap(await caller.answerProposal(params.proposalId, "confirm", body.option)),
    ),
    route(
      "POST /v1/conversations/:id/proposals/:proposalId/decline",
      { summary: "Decline a proposal", guard, status: 202 },
      async ({ caller, params }) => unwrap(await caller.answerProposal(params.proposalId, "decline")),
    ),
    route(
      "POST /v1/conversations/:id/escalation",
      { summary: "Ask for a person", guard, body: escalationSchema, status: 202 },
      async ({ caller, body }) => unwrap(await caller.escalate(body.cannotVerify)),
    ),
    route(
      "GET /v1/conversations/:id/queue",
      { summary: "The place in the queue, and when to expect a reply", guard, reply: queueStatusSchema },
      async ({ caller }) => unwrap(await caller.queueStatus()),
    ),
    route(
      "POST /v1/conversations/:id/contact",
      { summary: "Leave an address to be told of missed replies", guard, body: contactSchema },
      async ({ caller, body }) => unwrap(await caller.setContact(body.email)),
    ),
    route(
      "POST /v1/conversations/:id/seen",
      { summary: "Say which events were shown, so that they are not mailed", guard, body: seenSchema },
      async ({ caller, body }) => unwrap(await caller.markSeen(body.seq)),
    ),
    route(
      "POST /v1/conversations/:id/typing",
      { summary: "Say that the customer is typing on, so that a reply that has not begun waits", guard, status: 202 },
      async ({ caller }) => unwrap(await caller.noteTyping()),
    ),
    route(
      "POST /v1/conversations/:id/stop",
      { summary: "Stop the reply that is being written", guard, status: 202 },
      async ({ caller }) => unwrap(await caller.stop()),
    ),
    route(
      "POST /v1/conversations/:id/rating",
      { summary: "Rate the chat; a later rating replaces it", guard, body: ratingSchema, status: 202 },
      async ({ caller, body }) => unwrap(await caller.rate(body.score)),
    ),
    route(
      "DELETE /v1/conversations/:id/escalation",
      { summary: "Stop waiting for a person", guard, status: 202 },
      async ({ caller }) => unwrap(await caller.withdrawEscalation()),
    ),
  ]);
}
