import { z } from "zod";
import { AWAIT_VERIFICATION, OTHER_ADDRESS } from "./answer.ts";
import { publicTool } from "./tool.ts";

export const getCustomer = publicTool({
  description:
    "Shows the verification form to a customer who is not verified, when their request concerns their orders. Once " +
    "they are verified, it gives their name and address. It cannot look anyone up.",
  read: true,
  input: z.object({}),
  run: (_input, { context: { customer } }) =>
    customer
      ? { output: { verified: true, name: customer.name, email: customer.email, note: OTHER_ADDRESS } }
      : { output: { verified: false, next: AWAIT_VERIFICATION }, effects: [{ type: "require_verification" }] },
});
