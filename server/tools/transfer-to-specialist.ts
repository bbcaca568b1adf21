import { z } from "zod";
import { anyCase } from "../actions/inputs.ts";
import { publicTool } from "./tool.ts";

export const transferToSpecialist = publicTool({
  description:
    "Passes a request to the automated colleague whose work it is, who answers in this same turn. It ends your run, " +
    "so finish your own part first. Not for reaching a person, getting round a refusal, or sending a request back unchanged.",
  read: false,
  input({ agent, policy }) {
    const others = policy.specialists.filter(({ id }) => id !== agent);
    return z.object({
      specialist: anyCase(z.enum(others.map(({ id }) => id))),
      brief: z
        .string()
        .trim()
        .min(1)
        .max(2000)
        .describe(
          "What the customer wants and what you have found, in a sentence or two, with any order number and items. " +
            "They see the chat and the order, but not your other results.",
        ),
    });
  },
  run: ({ specialist, brief }) => ({
    output: { state: "transferred", specialist },
    effects: [{ type: "transfer", specialist, brief }],
  }),
});
