import {
  alertSettingsSchema,
  alertsSchema,
  discardDraftSchema,
  draftReplySchema,
  sendDraftSchema,
} from "../../../schema/api/mail-drafts.ts";
import { type StaffMember, type TicketDetail, ticketDetailSchema } from "../../../schema/api/staff.ts";
import { fail } from "../../../schema/result.ts";
import { unwrap } from "../../http/errors.ts";
import { route } from "../../http/route.ts";
import type { ShopServices } from "../../http/services.ts";
import { staffGuard } from "../../http/staff-guard.ts";
import type { ConversationApi, DraftOutcome } from "../../ports/conversation-api.ts";

export function mailReplyRoutes(services: ShopServices) {
  const { shop, conversation } = services;
  const guard = staffGuard(services, "agent");
  const one = { guard, reply: ticketDetailSchema };

  /** The chat decides in one write, so of two members at once, or a member and a newer mail, only one has the draft. */
  async function decide(
    id: string,
    by: StaffMember,
    work: (chat: ConversationApi) => DraftOutcome,
  ): Promise<TicketDetail> {
    const { conversationId, status } = unwrap(shop.ticketWork.workable(id, by));
    const isOpen = conversationId !== null && status !== "resolved";
    unwrap(isOpen ? await work(conversation(conversationId)) : fail("conflict", "No draft waits on this ticket."));
    return unwrap(shop.tickets.get(id));
  }

  return [
    route(
      "GET /v1/tickets/:id/draft",
      { summary: "Read the agent's draft of a mail, if one waits", guard, reply: draftReplySchema },
      async ({ params }) => {
        const { conversationId, status } = unwrap(shop.tickets.get(params.id));
        const draft = conversationId && status !== "resolved" && (await conversation(conversationId).draft(params.id));
        return { draft: draft ? shop.mailReplies.show(draft) : null };
      },
    ),
    route(
      "POST /v1/tickets/:id/draft/send",
      { summary: "Send a draft, as it is or edited", ...one, body: sendDraftSchema },
      ({ params: { id }, caller, body }) => decide(id, caller, (chat) => chat.sendDraft(id, body, caller)),
    ),
    route(
      "POST /v1/tickets/:id/draft/discard",
      { summary: "Discard a draft, and claim its ticket", ...one, body: discardDraftSchema },
      ({ params: { id }, caller, body }) => decide(id, caller, (chat) => chat.discardDraft(id, body.id, caller)),
    ),
    route(
      "GET /v1/account/alerts",
      { summary: "Whether new tickets are mailed to you", guard, reply: alertsSchema },
      ({ caller }) => shop.alerts.of(caller),
    ),
    route(
      "PUT /v1/account/alerts",
      {
        summary: "Have new tickets mailed to you, or stop that",
        guard,
        body: alertSettingsSchema,
        reply: alertsSchema,
      },
      ({ caller, body }) => unwrap(shop.alerts.set(caller, body.newTickets)),
    ),
  ];
}
