import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { call, routeTo, text } from "../stand-ins/messages-api.ts";
import { DAY } from "../support/clock.ts";
import { ofType } from "../support/customer.ts";
import { type Handrail, startHandrail } from "../support/handrail.ts";
import { goingOn } from "../support/scripted-shop.ts";

const EMAIL = "sample-a@example.com";

const delivered = (id: string, price: string) => ({
  id,
  email: EMAIL,
  customerId: "C-7",
  status: "delivered",
  deliveredAt: new Date(Date.now() - 3 * DAY).toISOString(),
  currency: "USD",
  total: price,
  lines: [{ id: "L1", name: "Lamp", quantity: 1, price }],
});
const claim = (order_id: string) => ({ order_id, items: [{ line_id: "L1", quantity: 1 }], reason: "damaged" });

describe.each(["process", "cloudflare"] as const)("the built product over HTTP: %s", (runtime) => {
  let handrail: Handrail;
  beforeAll(async () => {
    const orders = [delivered("1001", "24.50"), delivered("1002", "180.00")];
    handrail = await startHandrail({ runtime, model: true, orders, policy: { secondLook: false } });
  });
  afterEach(() => {
    const { model, orderApi } = handrail;
    const leftovers = [model.rejections.map(({ message }) => message), orderApi.violations, model.unused];
    model.reset();
    expect(leftovers).toEqual([[], [], 0]);
    expect(handrail.output()).not.toContain('"level":"error"');
  });
  afterAll(() => handrail.close());

  it("verifies, proposes, and pays once on Confirm", async () => {
    const { model, orderApi } = handrail;
    model.scriptRouter(routeTo("refunds"));
    model.script(goingOn(call("process_refund", claim("1001"))), text("I am sorry about the lamp."));
    const chat = await handrail.chat();
    const stream = await chat.stream();
    expect(ofType(await chat.say("The lamp in #1001 arrived broken"), "verification_required")).toHaveLength(1);
    expect(orderApi.requests).toEqual([]);
    await stream.waitFor("delta");

    model.script(call("process_refund", claim("1001")));
    const [proposal] = ofType(await chat.verify(EMAIL), "proposal");
    expect(proposal).toMatchObject({ amount: { minor: 2450, currency: "USD" }, needsReview: false });
    expect(orderApi.writes).toEqual([]);

    const confirm = () => chat.http.post(`/proposals/${proposal.proposalId}/confirm`);
    expect((await Promise.all([confirm(), confirm()])).map(({ status }) => status)).toEqual([202, 202]);
    await chat.waitFor("receipt", { where: ({ status }) => status === "succeeded" });
    await chat.waitFor("turn_ended", { after: (await chat.last("receipt")).seq });
    expect(await stream.waitFor("receipt")).toMatchObject({ orderId: "1001", amount: proposal.amount });
    expect(orderApi.refunds("1001")).toMatchObject([{ minor: 2450 }]);
    stream.close();
  });

  it("hands a large refund to staff, whose approval the customer sees live", async () => {
    const { model, orderApi, staff } = handrail;
    const { reason: _reason, ...lines } = claim("1002");
    model.scriptRouter(routeTo("refunds"));
    model.script(
      call("quote_refund", claim("1002")),
      call("escalate_to_human", {
        ...lines,
        reason: "needs_approval",
        root_cause: "The lamp in order 1002 arrived with a cracked shade, and its price is above the automatic limit.",
        recommended_action: { type: "refund", summary: "Refund the damaged lamp in full." },
      }),
    );
    const chat = await handrail.signedIn(EMAIL);
    const stream = await chat.stream();
    expect(ofType(await chat.say("The lamp in #1002 is cracked"), "ticket_opened")).toHaveLength(1);

    const { id, handoff } = await staff.ticketOf(chat.id);
    expect(handoff).toMatchObject({
      customerId: `id-${EMAIL}`,
      rootCause: expect.stringContaining("cracked shade"),
      amount: { minor: 18_000, currency: "USD" },
      recommendedAction: { type: "refund" },
    });
    await staff.act(id, "approve");
    expect(await stream.waitFor("receipt")).toMatchObject({ orderId: "1002", amount: handoff.amount });
    expect(orderApi.refunds("1002")).toMatchObject([{ minor: 18_000 }]);
    stream.close();
  });
});
