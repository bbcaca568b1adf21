import { describe, expect, test } from "vitest";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { sampleLine } from "../support/orders.ts";
import { goingOn, lastResults, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop({
  source: { actions: ["refund", "return", "cancel", "replace"] },
  policy: { refunds: { perDay: {} } },
});
const usd = (minor) => ({ minor, currency: "USD" });
const goods = (name, fields) => sampleLine({ name, productId: name, variantId: `${name}-1`, ...fields });
const mugs = (fields = {}) => goods("Mug", { quantity: 2, discount: "4.00", ...fields });
const lamp = goods("Lamp", { id: "L2", price: "90.00" });
const posts = () => shop.handrail.orderApi.requests.filter(({ method }) => method === "POST");

function stock(available) {
  shop.handrail.orderApi.products = ["Mug", "Lamp"].map((id) => ({
    id,
    name: id,
    variants: [{ id: `${id}-1`, price: "25.00", available }],
  }));
}

function customer(fields = {}) {
  stock(true);
  return shop.customer({ lines: [mugs(), lamp], shipping: "5.00", ...fields });
}

/** Returns what the tool answered. */
async function ask(chat, tool, order, { line = "L1", quantity = 1, reason = "damaged" } = {}) {
  if (!(await chat.last("turn_ended"))) shop.model.scriptRouter(routeTo("refunds"));
  shop.model.script(
    goingOn(call(tool, { order_id: order.id, items: [{ line_id: line, quantity }], reason })),
    text("I see."),
  );
  await chat.say("Something is wrong with my order");
  return lastResults(shop.model.specialistRequests.at(-1))[0];
}

async function toStaff(chat) {
  expect((await chat.last("proposal")).needsReview).toBe(true);
  await chat.confirm();
  const tickets = await shop.handrail.staff.tickets();
  return tickets.find(({ conversationId, status }) => conversationId === chat.id && status === "open");
}

test.each(["damaged", "wrong_item", "missing_item"])("%s is replaced once, and no money moves", async (reason) => {
  const { order, chat } = await customer();
  await ask(chat, "replace_items", order, { quantity: 2, reason });
  expect(await chat.last("proposal")).toMatchObject({ kind: "replace", amount: null, needsReview: false });
  await chat.confirm();
  expect((await chat.last("receipt")).rows.title).toBe("Replacement ordered");
  expect((await ask(chat, "process_refund", order)).error.code).toBe("not_allowed");
  expect(posts().map(({ path, body }) => [path, body])).toEqual([
    [`/orders/${order.id}/replacements`, { key: expect.any(String), reason, lines: [{ id: "L1", quantity: 2 }] }],
  ]);
});

test("the limits count what the replaced units cost", async () => {
  const { order, chat } = await customer();
  await ask(chat, "replace_items", order, { line: "L2" });
  await chat.confirm();
  await ask(chat, "process_refund", order);
  expect((await toStaff(chat)).handoff.rootCause).toContain("$108.00");
});

test("an item that was missing is not sent back", async () => {
  const { order, chat } = await customer();
  expect((await ask(chat, "start_return", order, { reason: "missing_item" })).error.message).toContain("never arrived");
});

test("what has not shipped is not sent a second time without staff", async () => {
  const { order, chat } = await customer({ status: "processing" });
  await ask(chat, "replace_items", order, { reason: "missing_item" });
  expect((await toStaff(chat)).handoff.rootCause).toContain("sent twice");
});

describe("stock", () => {
  test("that has run out points the model to the refund", async () => {
    const { order, chat } = await customer();
    stock(false);
    expect((await ask(chat, "replace_items", order)).error.message).toMatch(/Out of stock.*Mug.*refund/);
  });

  test("that runs out before Confirm points the customer to the refund", async () => {
    const { order, chat } = await customer();
    await ask(chat, "replace_items", order);
    stock(false);
    expect(await chat.confirm()).toContainEqual(expect.objectContaining({ type: "proposal", kind: "refund" }));
    expect(posts()).toEqual([]);
  });

  test("that cannot be read is for staff, whose Approve reads it again", async () => {
    const { order, chat } = await customer();
    shop.handrail.orderApi.products = [];
    await ask(chat, "replace_items", order);
    const ticket = await toStaff(chat);
    expect(ticket.handoff.rootCause).toContain("stock of Mug could not be read");
    stock(false);
    await expect(shop.handrail.staff.act(ticket.id, "approve")).rejects.toThrow("Out of stock");
    expect(posts()).toEqual([]);
    stock(true);
    expect((await shop.handrail.staff.act(ticket.id, "approve")).status).toBe("resolved");
    expect(posts()).toHaveLength(1);
  });
});

describe("a replacement order", () => {
  /** One of two mugs has been replaced. The source says so, or only gave the new order's id in its reply. */
  async function replaced(isSaid = false) {
    const { order, chat } = await customer();
    await ask(chat, "replace_items", order);
    await chat.confirm();
    const second = shop.addOrder({
      id: isSaid ? `R${order.id}` : shop.handrail.orderApi.writes[0].id,
      email: order.email,
      lines: [goods("Mug", { id: "X9", price: "0.00" })],
      ...(isSaid && { replaces: order.id }),
    });
    const { orders } = shop.handrail.orderApi;
    orders.splice(0, orders.length, order, second);
    return { order, chat, second };
  }

  test.each([true, false])("is refunded by staff on its original, once (the source says so: %s)", async (isSaid) => {
    const { order, chat, second } = await replaced(isSaid);
    await ask(chat, "process_refund", second, { line: "X9" });
    expect(await chat.last("proposal")).toMatchObject({
      amount: usd(1800),
      rows: { items: [{ note: expect.stringContaining(`replacement order #${second.id}`) }] },
    });
    const ticket = await toStaff(chat);
    expect(ticket.handoff.rootCause).toContain(`replacement order ${second.id}`);
    expect(posts()).toHaveLength(1);
    expect((await shop.handrail.staff.act(ticket.id, "approve")).status).toBe("resolved");
    expect(posts()[1]).toMatchObject({
      path: `/orders/${order.id}/refunds`,
      body: { amount: "18.00", lines: [{ id: "L1", quantity: 1 }] },
    });
    expect((await ask(chat, "process_refund", second, { line: "X9" })).error.code).toBe("not_allowed");

    // The other mug has had no remedy.
    expect((await ask(chat, "process_refund", order, { quantity: 2 })).error.code).toBe("not_allowed");
    expect(await ask(chat, "process_refund", order)).toMatchObject({ needsReview: false });
    expect((await chat.last("proposal")).amount).toEqual(usd(1800));
  });

  test("goes to staff where the original's window has closed", async () => {
    const { order, chat, second } = await replaced();
    order.deliveredAt = "2020-01-01";
    await ask(chat, "process_refund", second, { line: "X9", reason: "changed_mind" });
    expect((await toStaff(chat)).handoff.amount).toEqual(usd(1800));
  });

  test("lets staff choose another remedy, for its own units alone", async () => {
    const { chat, second } = await replaced();
    await ask(chat, "replace_items", second, { line: "X9" });
    const { id } = await toStaff(chat);
    const { staff } = shop.handrail;
    expect((await staff.get(`/v1/tickets/${id}/context`)).body.available).toEqual([{ id: "L1", quantity: 1 }]);
    const refund = (quantity) => ({
      kind: "refund",
      reason: "damaged",
      lines: [{ id: "L1", quantity }],
      amount: usd(1800 * quantity),
    });
    await expect(staff.act(id, "change", refund(2))).rejects.toThrow("fewer of these units");
    expect((await staff.act(id, "change", refund(1))).status).toBe("resolved");
    expect(shop.handrail.orderApi.paidBack()).toBe(1800);
  });

  test("whose original is someone else's has no price, and shows nothing of it", async () => {
    const theirs = shop.addOrder({ lines: [mugs()] });
    const { order, chat } = await customer({ replaces: theirs.id, shipping: "0", lines: [mugs({ discount: "40" })] });
    shop.model.scriptRouter(routeTo("refunds"));
    shop.model.script(
      call("process_refund", { order_id: order.id, items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" }),
    );
    await chat.say("It broke");
    const { handoff } = await shop.handrail.staff.ticketOf(chat.id);
    expect(handoff).toMatchObject({ orderId: order.id, recommendedAction: { action: null } });
  });
});
