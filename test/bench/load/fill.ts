import { join } from "node:path";
import { sql } from "drizzle-orm";
import { openDatabase } from "../../../server/runtime/node/database.ts";
import { call, routeTo } from "../../stand-ins/messages-api.ts";
import { copyRows } from "../../support/copy-rows.ts";
import type { Handrail } from "../../support/handrail.ts";
import { CUSTOMER_A, sampleLine } from "../../support/orders.ts";

/** 100,000 conversations take a year. */
const STEP_MS = 315_000;
const OPEN_TICKETS = 100;

/** One real chat, with a refund and a ticket. */
async function playChat(handrail: Handrail): Promise<string> {
  const refund = { order_id: "1001", items: [{ line_id: sampleLine().id, quantity: 1 }], reason: "damaged" };
  handrail.model.scriptRouter(routeTo("refunds"));
  handrail.model.script(call("process_refund", refund));
  const chat = await handrail.signedIn(CUSTOMER_A);
  await chat.say("My mug arrived broken, and I would like a refund");
  await chat.confirm();
  await chat.escalate();
  return chat.id;
}

/** Copies one chat back through time at a steady rate. One in five has a ticket, and one in five a refund. */
export async function fill(handrail: Handrail, count: number): Promise<string> {
  const original = await playChat(handrail);
  let events = 0;
  async function whileDown(): Promise<void> {
    const { db, transaction, close } = openDatabase(join(handrail.dataDir, "handrail.sqlite"));
    const copy = (table: string, where: string, values: Record<string, string>): void =>
      copyRows(db, table, [2, count], where, values);
    const id = "printf('chat-%08d', n)";
    const at = `(${Date.now() - count * STEP_MS} + n * ${STEP_MS})`;
    const email = "'sample-' || (n / 2) || '@example.com'";
    const order = "'R' || n || 'X'";
    const own = `conversation_id = '${original}'`;
    const isOpen = `n > ${count - OPEN_TICKETS * 5}`;
    transaction(() => {
      copy("conversations", `id = '${original}'`, { id, created_at: at, active_at: at, owner_email: email });
      copy("conversation_events", own, { conversation_id: id });
      copy("conversation_index", "number = 1", {
        number: "n",
        id,
        customer_email: email,
        first_turn_at: at,
        last_turn_at: at,
        escalated_at: `iif(n % 5, null, ${at})`,
      });
      copy("model_usage", "id <= 2", { id: "null", conversation_id: id, at });
      copy("tickets", "number = 1 and n % 5 = 0", {
        number: "n",
        id: "'ticket-' || n",
        conversation_id: id,
        status: `iif(${isOpen}, 'open', 'resolved')`,
        handoff: `json_set(handoff, '$.customer.email', ${email})`,
        waiting_since: `iif(${isOpen}, ${at}, null)`,
        created_at: at,
      });
      copy("ledger_entries", "seq = 1 and n % 5 = 0", {
        seq: "n",
        id: "'entry-' || n",
        key: "'key-' || n",
        action: `json_set(action, '$.order.number', ${order})`,
        source_order_id: order,
        customer_email: email,
        conversation_id: id,
        request_id: "'request-' || n",
        check_at: "null",
        created_at: at,
      });
      copy("requests", "seq = 1 and n % 5 = 0", {
        seq: "n",
        id: "'request-' || n",
        action: `json_set(action, '$.order.number', ${order})`,
        source_order_id: order,
        customer_email: email,
        chats: `json_array(${id})`,
        updated_at: at,
      });
      db.run(
        sql.raw(`insert into conversation_search (rowid, customer, terms)
          select number, customer_email, (select terms from conversation_search where rowid = 1) || ' r' || number || 'x'
          from conversation_index where number > 1`),
      );
      db.run(
        sql.raw(`insert into ticket_search (rowid, words)
          select number, (select words from ticket_search where rowid = 1) || ' refund r' || number || 'x'
          from tickets where number > 1`),
      );
    });
    [{ events }] = db.all<{ events: number }>(sql`select count(*) as events from conversation_events`);
    close();
  }
  await handrail.restart({ whileDown });
  return `${count.toLocaleString("en")} chats, ${events.toLocaleString("en")} events`;
}
