import { expect, it } from "vitest";
import { runFaults } from "./run.ts";

it("ends every message in an answer, a guided prompt or a ticket, whatever fails", { timeout: 90_000 }, async () => {
  const { counts, failures } = await runFaults({ seed: 1, conversations: 80 });
  expect(failures).toEqual([]);
  const faults = ["529", "stall", "stream cut", "truncated tool call"].map((fault) => `fault: ${fault}`);
  for (const what of [...faults, "restarts", "message ended in a ticket", "verification ended in an answer"]) {
    expect(counts[what], what).toBeGreaterThan(0);
  }
  // A model that was never trusted again after the outage would leave most messages to guided mode.
  const byModel = counts["message ended in an answer"] + counts["message ended in the form"];
  expect(byModel).toBeGreaterThan(counts["message ended in a guided prompt"] ?? 0);
});

it("notices a ticket that never reaches staff", async () => {
  const { failures } = await runFaults({
    seed: 1,
    conversations: 12,
    rewire: ({ shop }) => ({ shop: { ...shop, openTicket: async ({ id }) => id } }),
  });
  expect(failures.join("\n")).toContain("Staff have no such ticket");
});
