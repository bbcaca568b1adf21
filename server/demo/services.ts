import { type Config, configSchema } from "../../schema/config/config.ts";
import { dialects } from "./dialects.ts";
import { sampleActions } from "./own-actions.ts";
import { wires } from "./wires.ts";

export const DEMO_ADDRESS = "help@example.com";

/** The name under which the sample inbox gives its verdict on a sender. */
export const DEMO_RECEIVER = "mx.example.com";

/** The configuration that a shop would write for these APIs. `baseUrl` is where the demo backend answers. */
export function demoServices(baseUrl: string): Pick<Config, "sources" | "mail" | "actions"> {
  // The backend is part of this process, so plain HTTP carries nothing outside.
  const insecure = true;
  const inbound = { authServer: DEMO_RECEIVER, plusAddressing: true };
  const { sources, mail, actions } = configSchema.parse({
    mail: { type: "resend", from: `Sundry <${DEMO_ADDRESS}>`, apiKey: "demo", baseUrl, insecure, inbound },
    sources: dialects.map(({ id, timezone, money, idempotent, settlesExchanges, statuses }) => ({
      id,
      type: "http",
      baseUrl: `${baseUrl}/${id}`,
      insecure,
      actions: ["refund", "cancel", "return", "exchange", "change_address", "credit", "replace", "remove_items"],
      calls: wires[id].calls,
      timezone,
      money,
      idempotent,
      settlesExchanges,
      statuses: Object.fromEntries(Object.entries(statuses).map(([status, spelling]) => [spelling, status])),
    })),
    actions: sampleActions(baseUrl),
  });
  return { sources, mail, actions };
}
