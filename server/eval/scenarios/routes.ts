import { savedScenarioSchema } from "../../../schema/config/scenario.ts";
import { HttpError, unwrap } from "../../http/errors.ts";
import { route } from "../../http/route.ts";
import type { ShopServices } from "../../http/services.ts";
import { staffGuard } from "../../http/staff-guard.ts";
import { ordersIn, scenarioFromChat } from "./from-chat.ts";

export function scenarioRoutes(services: ShopServices) {
  const { shop } = services;

  return [
    route(
      "POST /v1/chats/:id/scenario",
      { summary: "Write a chat as a scenario file", guard: staffGuard(services, "admin"), reply: savedScenarioSchema },
      async ({ params: { id }, caller }) => {
        const transcript = await services.conversation(id).transcript();
        if (!transcript) throw new HttpError({ code: "not_found", message: "There is no such conversation." });
        if (!transcript.events.some((event) => event.type === "message" && event.author === "customer")) {
          throw new HttpError({ code: "conflict", message: "The customer has written nothing in this chat." });
        }
        const email = transcript.events.find((event) => event.type === "verified")?.email ?? null;
        const request = { conversationId: id, email, numbers: ordersIn(transcript) };
        return scenarioFromChat(
          transcript,
          unwrap(await shop.chatOrders.forScenario(request, caller)),
          shop.ownActions,
        );
      },
    ),
  ];
}
