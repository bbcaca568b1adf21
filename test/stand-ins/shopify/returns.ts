import { gid, page, refusal } from "./shapes.ts";

const REASONS = [
  "unknown",
  "changed-my-mind",
  "item-not-as-described",
  "received-the-wrong-item",
  "other-reason",
  "damaged-or-defective",
].map((handle, index) => ({ id: gid("ReturnReasonDefinition", index + 1), handle }));

export const isLive = ({ status }) => status !== "CANCELED" && status !== "DECLINED";

/** Each unit of a fulfilled order left in a parcel of its own. */
function fulfilledItems(order) {
  if (order.displayFulfillmentStatus !== "FULFILLED") return [];
  const returned = order.returns.filter(isLive).flatMap((made) => made.returnLineItems.nodes);
  return order.lines.flatMap((lineItem) =>
    [1, 2].map((unit) => {
      const id = `${lineItem.id.replace("LineItem", "FulfillmentLineItem")}-${unit}`;
      const isTaken = returned.some((line) => line.fulfillmentLineItem.id === id);
      return { quantity: isTaken || unit > lineItem.refundableQuantity ? 0 : 1, fulfillmentLineItem: { id, lineItem } };
    }),
  );
}

function faultIn(line, item) {
  if (!item) return "Fulfillment Line Item was not found.";
  if (line.returnReason === "OTHER" && !line.returnReasonNote) {
    return 'Return line items return reason note The note is required when the return reason is "Other"';
  }
  if (!line.returnReason && !REASONS.some(({ id }) => id === line.returnReasonDefinitionId)) {
    return "Return line items Either return reason or return reason definition must be provided";
  }
  return line.quantity > item.quantity ? "Return line item has an invalid quantity." : null;
}

export function returnAnswers({ orders, find, next, traps }) {
  return {
    ReturnReasons: ({ handles }) => ({
      returnReasonDefinitions: {
        nodes: REASONS.filter(({ handle }) => handles.includes(handle) && handle !== traps.missingReason),
      },
    }),
    Returnable({ id, after }) {
      const items = fulfilledItems(find(id)).filter(({ quantity }) => quantity > 0);
      const parcels = items.map((item) => ({ returnableFulfillmentLineItems: { nodes: [item] } }));
      return { returnableFulfillments: page(parcels, 4, after) };
    },
    ReturnCreate({ input }) {
      const order = find(input.orderId);
      const itemOf = (line) =>
        fulfilledItems(order).find(({ fulfillmentLineItem }) => fulfillmentLineItem.id === line.fulfillmentLineItemId);
      const fault = input.returnLineItems.map((line) => faultIn(line, itemOf(line))).find(Boolean);
      if (fault) return { returnCreate: { return: null, userErrors: refusal(fault) } };
      const nodes = input.returnLineItems.map((line) => ({
        ...line,
        refundedQuantity: 0,
        fulfillmentLineItem: itemOf(line).fulfillmentLineItem,
        reason: REASONS.find(({ id }) => id === line.returnReasonDefinitionId)?.handle,
      }));
      const made = { id: next("Return"), status: "OPEN", returnLineItems: { nodes } };
      order.returns.push(made);
      return { returnCreate: { return: made, userErrors: [] } };
    },
    ReturnClose({ id }) {
      const made = orders.flatMap((order) => order.returns).find((one) => one.id === id);
      if (made?.status !== "OPEN" && made?.status !== "CLOSED") {
        const userErrors = refusal(made ? "Return status is invalid." : "Return not found.");
        return { returnClose: { return: null, userErrors } };
      }
      made.status = "CLOSED";
      return { returnClose: { return: made, userErrors: [] } };
    },
  };
}
