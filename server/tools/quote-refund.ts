import { refundTool } from "../actions/refund/refund.ts";
import { actionTool, describeQuote } from "./action-tool.ts";

const NOTHING_OFFERED = "This is only a quote: the customer has nothing to confirm.";

export const quoteRefund = actionTool({
  ...refundTool,
  description:
    "Says what a refund would come to and what the policy makes of it, without offering it. Use it only when they " +
    "ask whether they could get one, or how much, and have not decided. Otherwise call process_refund at once.",
  read: true,
  run: ({ order, assessment, action }) => ({
    output: action
      ? {
          state: "quoted",
          ...describeQuote(assessment, action),
          next: `${NOTHING_OFFERED} If they want to go ahead, call process_refund with the same input.`,
        }
      : {
          state: "needs_staff",
          orderId: order.number,
          next: "Only a member of staff can decide this. Name no amount. If the customer wants to go ahead, call process_refund, which passes it to them.",
        },
  }),
});
