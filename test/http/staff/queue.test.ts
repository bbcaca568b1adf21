import { expect, test } from "vitest";
import { MINUTE } from "../../support/clock.ts";
import { sampleHandoff } from "../../support/shop.ts";
import { createStaffApp } from "./staff-app.ts";

function setUp() {
  const app = createStaffApp();
  const list = async (query) => (await app.admin(`GET /v1/tickets?${query}`)).body;
  return {
    ...app,
    list,
    ids: async (query) => (await list(query)).items.map(({ id }) => id),
    async open(id, fields = {}) {
      app.platform.clock.advance(MINUTE);
      await app.shop.api.openTicket({ id, conversationId: `chat-${id}`, handoff: sampleHandoff(fields) });
    },
    async setPolicy(changes) {
      const { version, policy } = (await app.admin("GET /v1/policy")).body;
      await app.admin("PUT /v1/policy", { baseVersion: version, policy: { ...policy, ...changes } });
    },
  };
}

test("the queue goes by priority, then by waiting time, and pages without a gap", async () => {
  const { admin, open, list, ids } = setUp();
  await open("low", { priority: "low" });
  for (const id of ["answered", "older", "newer"]) await open(id);
  await open("urgent", { priority: "urgent" });
  await admin("POST /v1/tickets/answered/reply", { text: "On it" });
  const paged = [];
  for (let cursor = ""; cursor !== null; ) {
    const { items, next } = await list(`order=queue&limit=1${cursor}`);
    paged.push(items[0].id);
    cursor = next && `&cursor=${next}`;
  }
  expect(paged).toEqual(["urgent", "older", "newer", "answered", "low"]);
  expect(await ids("")).toEqual(["urgent", "newer", "older", "answered", "low"]);
  expect((await admin("GET /v1/tickets?order=queue&cursor=3")).body.error.message).toMatch(/^cursor/);
});

test("views and filters agree with the counts", async () => {
  const { admin, open, ids } = setUp();
  for (const id of ["mine", "done"]) await open(id);
  await open("free", { priority: "high", reason: "sensitive" });
  await admin("POST /v1/tickets/mine/claim");
  await admin("POST /v1/tickets/done/resolve");
  expect(await ids("status=open,claimed&assignee=me")).toEqual(["mine"]);
  expect(await ids("status=open,claimed&assignee=none")).toEqual(["free"]);
  expect(await ids("priority=high")).toEqual(["free"]);
  expect(await ids("reason=customer_request")).toEqual(["done", "mine"]);
  expect((await admin("GET /v1/queue")).body).toEqual({
    counts: { mine: 1, unassigned: 1, all: 2, resolved: 1 },
    newest: 3,
  });
});

test.each([
  ["#A-2001", ["a"]],
  ["CAFE crack", ["a"]],
  ['"cracked*', ["a"]],
  ["cracked courier", ["a"]],
  ["cracked OR missing", []],
  ["words:cracked", []],
  ["届きません", ["b"]],
  ['"(*', []],
  [" ", ["b", "a"]],
])("a search for %j finds %j", async (text, found) => {
  const { admin, open, ids } = setUp();
  await open("a", { orderId: "#A-2001", rootCause: "The café mug arrived cracked." });
  await open("b", { rootCause: "Parcel missing: 荷物が届きません" });
  await admin("POST /v1/tickets/a/note", { text: "Asked the courier" });
  expect(await ids(`q=${encodeURIComponent(text)}`)).toEqual(found);
});

test("a target follows the policy, starts at the next opening, and ends with a reply", async () => {
  const { admin, open, list, setPolicy } = setUp();
  const first = async () => (await list("")).items[0];
  await open("a", { priority: "urgent" });
  const { createdAt, dueAt } = await first();
  expect(Date.parse(dueAt) - Date.parse(createdAt)).toBe(15 * MINUTE);

  const day = (offset) => new Date(Date.parse(createdAt) + offset * 1440 * MINUTE).toISOString().slice(0, 10);
  await setPolicy({ timezone: "UTC", hours: { holidays: [day(0)] }, responseMinutes: { urgent: 30 } });
  expect((await first()).dueAt).toBe(`${day(1)}T00:30:00.000Z`);
  await admin("POST /v1/tickets/a/note", { text: "Looking" });
  expect((await first()).dueAt).not.toBeNull();
  await admin("POST /v1/tickets/a/reply", { text: "Hello" });
  expect((await first()).dueAt).toBeNull();
});
