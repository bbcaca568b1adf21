import { z } from "zod";
import { type PlaygroundOrigin, sandboxSchema, teamHoursSchema } from "../../../schema/api/playground.ts";
import { transcriptSchema } from "../../../schema/api/staff.ts";
import { confirmationSchema, customerMessageSchema, requestCodeSchema } from "../../../schema/api/widget.ts";
import { emailSchema } from "../../../schema/domain/customer.ts";
import type { Answer } from "../../../schema/domain/events.ts";
import type { BrowserVisit } from "../../channels/widget/browser-visit.ts";
import { HttpError, unwrap } from "../../http/errors.ts";
import { MAX_POLICY_BYTES } from "../../http/input.ts";
import { route } from "../../http/route.ts";
import type { ShopServices } from "../../http/services.ts";
import { staffGuard } from "../../http/staff-guard.ts";
import type { History } from "../../ports/conversation-api.ts";
import { blankPhoto } from "./blank-photo.ts";

const openPlaygroundSchema = z.object({
  /** Absent: an unverified visitor. A fork takes its customer from the original. */
  email: emailSchema.nullish(),
  locale: z.string().max(35).nullish(),
  /** Absent: the caller's draft, or else the live policy. */
  policy: z.record(z.string(), z.unknown()).optional(),
  /** `seq` names one of the customer's messages. */
  fork: z.object({ conversationId: z.string().min(1).max(100), seq: z.int().min(1) }).optional(),
});

const playgroundSchema = sandboxSchema.extend({ ...transcriptSchema.shape, hours: teamHoursSchema });

/** Never signed, so no customer route accepts it. A sandbox takes any identity token as its chosen customer's. */
const TOKEN = "playground";

interface Fork {
  history: History;
  message: { text: string; answer?: Answer };
  email: string | null;
  locale: string;
}

async function readFork(services: ShopServices, { conversationId, seq }: PlaygroundOrigin): Promise<Fork> {
  const transcript = await services.conversation(conversationId).transcript();
  if (!transcript) throw new HttpError({ code: "not_found", message: "There is no such conversation." });
  const message = transcript.events.find((event) => event.seq === seq);
  if (message?.type !== "message" || message.author !== "customer") {
    throw new HttpError({ code: "invalid_input", message: "A fork starts at one of the customer's messages." });
  }
  const events = transcript.events.filter((event) => event.seq < seq);
  const { answer, guided } = await services.conversation(conversationId).replayPoint(seq);
  const photoIds = events.flatMap((event) => (event.type === "photo" ? event.photoId : []));
  const history: History = {
    events,
    photos: await services.conversation(conversationId).photosForFork(photoIds),
    guided,
  };
  const proof = events.findLast(({ type }) => type === "verified" || type === "verification_lapsed");
  return {
    history,
    message: { text: message.text, answer: answer ?? undefined },
    email: proof?.type === "verified" ? proof.email : null,
    locale: transcript.locale,
  };
}

export function playgroundRoutes(services: ShopServices) {
  const { sandboxes, policies } = services.shop;
  const guard = staffGuard(services, "admin");
  const accepted = { guard, status: 202 } as const;

  /** Also renews a verification that has lapsed, as a signed-in customer's widget does. */
  async function enter(id: string): Promise<BrowserVisit> {
    const { email } = unwrap(sandboxes.get(id));
    const chat = services.visitSandbox("browser", id, TOKEN);
    if (email) unwrap(await chat.identify(TOKEN));
    return chat;
  }

  return [
    route(
      "POST /v1/playground",
      {
        summary: "Start a chat that changes nothing, under your draft, or fork a past one",
        guard,
        body: openPlaygroundSchema,
        maxBodyBytes: MAX_POLICY_BYTES,
        reply: sandboxSchema,
        status: 201,
      },
      async ({ body, caller }) => {
        const fork = body.fork && (await readFork(services, body.fork));
        const { email = null, locale = null } = fork ?? body;
        const { draft } = policies.draft(caller);
        const policy = body.policy ?? draft?.policy ?? policies.current().policy;
        const source = body.policy ? "given" : draft ? "draft" : "live";
        const sandbox = unwrap(sandboxes.open({ email, policy, source, origin: body.fork ?? null }, caller));
        const chat = services.visitSandbox("browser", sandbox.id, TOKEN);
        unwrap(await chat.start({ identityToken: TOKEN, locale, history: fork?.history }));
        if (fork) unwrap(await chat.postMessage({ id: crypto.randomUUID(), ...fork.message }));
        return sandbox;
      },
    ),
    route(
      "GET /v1/playground/:id",
      { summary: "Read a playground chat with its trace", guard, reply: playgroundSchema },
      async ({ params }) => {
        const sandbox = unwrap(sandboxes.get(params.id));
        const transcript = await services.sandbox(params.id).transcript();
        if (!transcript) throw new HttpError({ code: "not_found", message: "This playground chat has not started." });
        const { open, opensAt } = await sandboxes.api(params.id).queueStatus(null, null);
        return { ...sandbox, ...transcript, hours: { open, opensAt } };
      },
    ),
    route(
      "POST /v1/playground/:id/messages",
      { summary: "Write as the playground's customer", ...accepted, body: customerMessageSchema },
      async ({ params, body }) => unwrap(await (await enter(params.id)).postMessage(body)),
    ),
    route(
      "POST /v1/playground/:id/photo",
      { summary: "Send a blank photo as the playground's customer", ...accepted },
      async ({ params }) => unwrap(await (await enter(params.id)).postPhoto(blankPhoto())),
    ),
    route(
      "POST /v1/playground/:id/verification",
      { summary: "Verify the playground's visitor as a customer, with no code", ...accepted, body: requestCodeSchema },
      async ({ params, body, caller }) => {
        unwrap(sandboxes.chooseCustomer(params.id, body.email, caller));
        await enter(params.id);
      },
    ),
    route(
      "POST /v1/playground/:id/proposals/:proposalId",
      {
        summary: "Confirm or decline a playground proposal. Its receipt is simulated",
        ...accepted,
        body: confirmationSchema.extend({ answer: z.enum(["confirm", "decline"]) }),
      },
      async ({ params, body }) =>
        unwrap(await (await enter(params.id)).answerProposal(params.proposalId, body.answer, body.option)),
    ),
  ];
}
