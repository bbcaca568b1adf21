import { needAddress } from "../steps/address.ts";
import { needChangeableOrder } from "../steps/change.ts";
import { propose } from "../steps/proposal.ts";
import type { Flow } from "./flow.ts";

export const changeAddress: Flow = {
  tool: "change_address",
  cue: /\b(?:address|post ?code|postal code|zip|i(?:'ve| have)? moved|redirect)\b/i,
  async run(turn, task) {
    const open = await needChangeableOrder(turn, task, "change_address");
    if (!open) return;
    const address = needAddress(turn, task, open);
    if (address) await propose(turn, task, open, "change_address", { address });
  },
};
