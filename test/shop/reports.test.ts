import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { conversationIndex, modelUsage } from "../../schema/tables/shop/conversation-index.ts";
import { ledgerEntries } from "../../schema/tables/shop/ledger.ts";
import { tickets } from "../../schema/tables/shop/tickets.ts";
import { sampleChat } from "../../server/demo/history/scenes.ts";
import { createStaffApp, ORIGIN } from "../http/staff/staff-app.ts";
import { sampleHandoff } from "../support/shop.ts";

const NOON = Date.parse("2024-03-10T16:00:00Z");
const DAY = "from=2024-03-10&to=2024-03-10";

function enter({ db }, id: string, minor: number, currency: string, fields = {}) {
  const action = { ...sampleChat("mug", NOON).action, amount: { minor, currency } };
  const row = {
    id,
    key: id,
    action,
    minor,
    currency,
    source: "erp",
    sourceOrderId: id,
    kind: "refund",
    status: "succeeded",
  };
  const rest = { unitsElsewhere: [], customerEmail: "a@example.com", owner: {}, createdAt: NOON, updatedAt: NOON };
  db.insert(ledgerEntries)
    .values({ ...row, ...rest, ...fields })
    .run();
}

test("each chat has one outcome, on the shop's own day, across a clock change", async () => {
  const { admin, platform } = createStaffApp();
  const chats = [
    { ending: "resolved", rating: 5, firstTurnAt: Date.parse("2024-03-10T05:00:00Z") },
    { firstTurnAt: Date.parse("2024-03-10T04:59:59Z") },
    { firstTurnAt: Date.parse("2024-03-11T04:00:00Z") },
    { ending: "abandoned" },
    { ending: "abandoned", lastTurnAt: platform.now() },
    { ending: "abandoned", escalatedAt: NOON, rating: 2 },
    { escalatedAt: NOON, reopenedAt: NOON },
  ];
  for (const [index, chat] of chats.entries()) {
    const row = { id: `c${index}`, mode: "agent", firstTurnAt: NOON, lastTurnAt: NOON, ...chat };
    platform.db.insert(conversationIndex).values(row).run();
  }
  const tokens = { inputTokens: 0, cacheWriteTokens: 0, cacheReadTokens: 0, outputTokens: 0 };
  const usage = {
    ...tokens,
    conversationId: "c0",
    agent: "refunds",
    model: "m",
    calls: 2,
    microdollars: 500,
    at: NOON,
  };
  platform.db.insert(modelUsage).values([usage, usage]).run();

  const { body } = await admin(`GET /v1/reports?${DAY}`);
  expect(body.chats).toMatchObject({ resolved: 1, abandoned: 1, active: 1, escalated: 1, reopened: 1 });
  expect(body.ratings).toEqual([0, 1, 0, 0, 1]);
  expect(body.cost).toEqual({
    microdollars: 1000,
    perChat: 200,
    agents: [{ agent: "refunds", calls: 4, microdollars: 1000 }],
  });
});

test("a note is no first reply, and a ticket that still waits is counted apart", async () => {
  const { admin, platform, shop } = createStaffApp();
  for (const id of ["a", "b", "c"]) shop.tickets.open({ id, conversationId: id, handoff: sampleHandoff() });
  await admin("POST /v1/tickets/a/note", { text: "Looking" });
  for (const id of ["a", "b", "a"]) {
    platform.clock.advance(60_000);
    await admin(`POST /v1/tickets/${id}/reply`, { text: "Hello" });
  }
  platform.db.update(tickets).set({ decision: "changed" }).where(eq(tickets.id, "a")).run();
  expect((await admin("GET /v1/reports?days=2")).body).toMatchObject({
    firstReply: { answered: 2, waiting: 1, medianSeconds: 60, p90Seconds: 120 },
    handoffReasons: [{ reason: "customer_request", count: 3 }],
    decisions: { followed: 0, changed: 1, declined: 0 },
  });
});

test("money is counted for each currency, once it has moved, and the ledger can be filtered", async () => {
  const { admin, platform } = createStaffApp();
  enter(platform, "a", 1000, "USD");
  enter(platform, "b", 250, "USD", { approvedBy: "Sample Agent", kind: "cancel" });
  enter(platform, "c", 700, "JPY", { customerEmail: "c@example.com", createdAt: NOON - 86_400_000 });
  enter(platform, "d", 99, "USD", { status: "failed" });
  enter(platform, "e", 99, "USD", { kind: "return" });
  expect((await admin("GET /v1/reports?to=2024-03-10&days=2")).body.refunds).toEqual([
    { currency: "JPY", automatic: 700, staff: 0 },
    { currency: "USD", automatic: 1000, staff: 250 },
  ]);
  const number = sampleChat("mug", NOON).action.order.number.toLowerCase();
  const filters = {
    "by=staff": "b",
    "status=failed": "d",
    "kind=return": "e",
    "q=C@example.com": "c",
    [DAY]: "edba",
    [`q=%23${number}`]: "edcba",
    "q=1": "",
  };
  for (const [filter, ids] of Object.entries(filters))
    expect((await admin(`GET /v1/ledger?${filter}`)).body.items.map(({ id }) => id).join("")).toBe(ids);
});

test.each([
  "from=2024-02-30",
  "from=2024-03-02&to=2024-03-01",
  "from=2020-01-01&to=2024-01-01",
  "days=0",
  "to=0000-01-01",
])("the period %s is refused", async (query) =>
  expect((await createStaffApp().admin(`GET /v1/reports?${query}`)).status).toBe(422),
);

test("the CSV holds every page, each currency's decimals, and no formula", async () => {
  const { platform, app, setUpOwner } = createStaffApp();
  for (let index = 0; index < 200; index++) enter(platform, `e${index}`, 700, "JPY");
  enter(platform, "last", -1005, "KWD", { kind: "exchange", customerEmail: '=1+"2"@example.com', approvedBy: " @A" });
  const { cookie } = await setUpOwner();
  const reply = await app.request(
    `${ORIGIN}/v1/ledger.csv`,
    { headers: { cookie } },
    { ip: "192.0.2.1", local: false },
  );
  const rows = (await reply.text()).trimEnd().split("\r\n");
  expect(rows).toHaveLength(202);
  expect(rows[1]).toMatch(/,-1\.005,"KWD",.*,"'=1\+""2""@example\.com",.*,"' @A",/);
  expect(rows[201]).toMatch(/^"e0",.*,700,"JPY",/);
  expect([0, 1, 201].map((row) => rows[row].split(",").at(-8))).toEqual(["refunded", "1.005", "700"]);
});
