import { SANDBOX_PREFIX } from "../../../schema/api/playground.ts";
import { pageOf, ticketDetailSchema, transcriptSchema } from "../../../schema/api/staff.ts";
import { HttpError, unwrap } from "../../http/errors.ts";
import { sendPhoto } from "../../http/photo-reply.ts";
import { route } from "../../http/route.ts";
import type { ShopServices } from "../../http/services.ts";
import { staffGuard } from "../../http/staff-guard.ts";
import type { ConversationApi } from "../../ports/conversation-api.ts";
import { chatQuerySchema, chatSummarySchema } from "./chat-index.ts";

/** A playground's photos are blank or a real chat's, so they hide nothing from an agent. Only that chat has them whole. */
async function holderOfPhoto(services: ShopServices, id: string, photoId: string): Promise<ConversationApi> {
  if (!id.startsWith(SANDBOX_PREFIX)) return services.conversation(id);
  const { origin } = unwrap(services.shop.sandboxes.get(id));
  const original = origin && services.conversation(origin.conversationId);
  return original && (await original.photoIds()).includes(photoId) ? original : services.sandbox(id);
}

export function chatRoutes(services: ShopServices) {
  const { shop } = services;
  const guard = staffGuard(services, "agent");

  return [
    route(
      "GET /v1/chats",
      {
        summary: "List or search all chats, newest first",
        guard,
        query: chatQuerySchema,
        reply: pageOf(chatSummarySchema),
      },
      ({ query }) => shop.chats.list(query),
    ),
    route("GET /v1/chats/:id", { summary: "Read a chat's summary", guard, reply: chatSummarySchema }, ({ params }) =>
      unwrap(shop.chats.get(params.id)),
    ),
    route(
      "POST /v1/chats/:id/takeover",
      {
        summary: "Silence the agent, and claim the chat's ticket, which is opened if need be",
        guard,
        reply: ticketDetailSchema,
      },
      async ({ params, caller }) => {
        const ticketId = unwrap(await services.conversation(params.id).yieldToStaff(caller.name));
        return unwrap(shop.ticketWork.stepIn(ticketId, caller));
      },
    ),
    route(
      "GET /v1/photos/:conversationId/:photoId",
      { summary: "Read a chat's photo, as an image file", guard },
      async ({ c, params: { conversationId: id, photoId } }) => {
        const holder = await holderOfPhoto(services, id, photoId);
        return sendPhoto(c, async (part) => unwrap(await holder.photoForStaff(photoId, part)));
      },
    ),
    route(
      "GET /v1/conversations/:id/transcript",
      { summary: "Read a chat with its trace", guard, reply: transcriptSchema },
      async ({ params }) => {
        const transcript = await services.conversation(params.id).transcript();
        if (!transcript) throw new HttpError({ code: "not_found", message: "There is no such conversation" });
        return transcript;
      },
    ),
  ];
}
