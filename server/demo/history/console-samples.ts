import type { Database } from "../../../schema/database.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { auditLog } from "../../../schema/tables/shop/audit.ts";
import { deliveryLog } from "../../../schema/tables/shop/deliveries.ts";
import { savedReplies } from "../../../schema/tables/shop/saved-replies.ts";

export const SAMPLE_STAFF = { id: "sample-agent", name: "Sample Agent" };

const REPLIES = {
  "Sample: looking into it": "Thanks for waiting. I have your order open and am looking into it now.",
  "Sample: ask for a photo": "Could you send a photo of the damage? You can paste it straight into this chat.",
  "Sample: refund on its way": "I have approved your refund. It usually shows on your statement within five days.",
};

export function seedSavedReplies(db: Database): void {
  const rows = Object.entries(REPLIES).map(([title, text], position) => ({ id: `sample-${position}`, title, text }));
  db.insert(savedReplies).values(rows).run();
}

/** Only the log's row: nothing is sent anywhere. */
export function logSampleDelivery(db: Database, { id, number, createdAt }: Ticket): void {
  const at = Date.parse(createdAt);
  db.insert(deliveryLog)
    .values({
      id,
      ticketId: id,
      ticketNumber: number,
      channel: "webhook",
      target: "sample",
      host: "sample.example.com",
      payload: JSON.stringify({ type: "sample", timestamp: createdAt, data: {} }),
      status: "delivered",
      attempts: 1,
      createdAt: at,
      updatedAt: at,
    })
    .run();
}

export function auditSampleTicket(db: Database, ticketId: string, deed: "approved" | "resolved", at: number): void {
  const by = { staffId: SAMPLE_STAFF.id, staffName: SAMPLE_STAFF.name };
  db.insert(auditLog)
    .values({ ...by, action: `ticket.${deed}`, subject: ticketId, details: {}, at })
    .run();
}
