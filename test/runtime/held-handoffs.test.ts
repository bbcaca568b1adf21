import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { expect, it } from "vitest";
import { conversations } from "../../schema/tables/conversation/conversations.ts";
import { jobs } from "../../schema/tables/conversation/work.ts";
import { verifiedCustomer } from "../support/orders.ts";
import { createTestPlatform } from "../support/platform.ts";

it("a handoff that the first release held back in mid-turn becomes a ticket's job", () => {
  const { db } = createTestPlatform();
  const escalation = {
    reason: "policy_gap",
    rootCause: "Charged twice",
    recommendation: null,
    order: null,
    lines: null,
  };
  const heldHandoff = { escalation, focus: null };
  const row = {
    createdAt: 0,
    activeAt: 0,
    locale: "en",
    recentMessages: [],
    mode: "agent",
    lastSeq: 1,
    turnOpen: true,
  };
  const chat = (id, turn, customer) => ({ ...row, concerns: [], askedToClarify: false, facts: {}, id, turn, customer });
  db.insert(conversations)
    .values([
      chat("verified", { id: "a", heldHandoff }, verifiedCustomer()),
      chat("visitor", { id: "b", heldHandoff }, null),
      chat("busy", { id: "c" }, null),
      chat("idle", null, null),
    ])
    .run();
  db.run(sql.raw(readFileSync("schema/migrations/conversation/0029_held_handoffs.sql", "utf8")));
  const job = { type: "open_ticket", holdsChat: false, escalation, confirmed: null, openConcerns: [] };
  expect(db.select({ chat: jobs.conversationId, job: jobs.job }).from(jobs).all()).toEqual([
    { chat: "verified", job: { ...job, ticketId: "a", customer: verifiedCustomer() } },
    { chat: "visitor", job: { ...job, ticketId: "b", customer: null } },
  ]);
});
