import { expect, it } from "vitest";
import { normalizeOrder } from "../../server/normalize/order.ts";
import { call, routeTo, together } from "../stand-ins/messages-api.ts";
import { sampleOrder } from "../support/orders.ts";
import { lastResults, refundCall, useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();

it.each([
  ["delivered", ["in_transit"], "shipped", true],
  ["delivered", ["delivered", "problem"], "shipped", true],
  ["delivered", ["delivered", "label_created"], "delivered", false],
  ["delivered", ["something new"], "delivered", false],
  ["shipped", ["delivered"], "delivered", true],
  ["shipped", ["delivered", "in_transit"], "shipped", false],
  ["paid", ["in_transit"], "shipped", true],
  ["paid", ["delivered"], "shipped", true],
  ["delivered", ["shipped"], "delivered", false],
  ["processing", ["shipped"], "shipped", true],
  ["paid", ["label_created"], "paid", false],
  ["cancelled", ["in_transit"], "cancelled", true],
  ["returned", ["returning"], "returned", false],
])("the shop says %s and the carrier %j: the order is %s", (status, parcels, expected, disagree) => {
  const raw = sampleOrder({ status, shipments: parcels.map((parcel) => ({ status: parcel })) });
  const order = normalizeOrder(raw, { id: "shop", dialect: { money: "major", statuses: {} } });
  expect([order.status, order.conflicts.length > 0]).toEqual([expected, disagree]);
});

it("shows a conflict to the model and to staff, and leaves the decision to staff", async () => {
  const { order, chat } = await shop.customer({ shipments: [{ carrier: "Sample Post", status: "in_transit" }] });
  shop.model.scriptRouter(routeTo("orders"));
  shop.model.script(
    together(call("track_shipment", { order_id: order.id }), call("lookup_order", { order_id: order.id })),
    call("transfer_to_specialist", { specialist: "refunds", brief: "Wants to send a mug back" }),
    refundCall(order.id, { reason: "changed_mind" }),
  );
  await chat.say("Where is it? I no longer want one mug");
  const conflict = expect.stringContaining("The shop says delivered, but the carrier says in transit");
  const shown = { status: "shipped", deliveredAt: null, conflicts: [conflict] };
  expect(lastResults(shop.model.specialistRequests[1])).toMatchObject([shown, shown]);
  expect(await chat.last("proposal")).toMatchObject({ needsReview: true });

  await chat.confirm();
  const { handoff } = await shop.handrail.staff.ticketOf(chat.id);
  expect(handoff.evidence).toContainEqual({ kind: "conflict", text: conflict, ref: order.id });
});
