import { z } from "zod";
import { type ServerFault, serverFaultSchema } from "../../schema/api/model-status.ts";
import { HttpError } from "./errors.ts";
import { route } from "./route.ts";
import type { ShopServices } from "./services.ts";

const healthSchema = z.object({
  ok: z.boolean(),
  /** Absent when all is well. */
  fault: serverFaultSchema.optional(),
});

export function serverFault({ shop, hasStalledChat }: ShopServices): ServerFault | null {
  const { writable, stalled } = shop.health();
  if (!writable) return "store_unwritable";
  if (stalled || hasStalledChat?.()) return "work_stalled";
  return shop.waysIn.fault() ? "mail_waiting" : null;
}

export function healthRoute(services: ShopServices) {
  const summary = "Whether the server is well. 503 while its store refuses writes";
  return route("GET /healthz", { summary, reply: healthSchema }, ({ c }) => {
    const fault = serverFault(services);
    if (fault === "store_unwritable") return c.json({ ok: false, fault }, 503);
    // Still 200: a load balancer must not take all chats away for the sake of one.
    return fault ? { ok: false, fault } : { ok: true };
  });
}

/** For a request that may pay or send something, whose outcome must then be stored. */
export function requireWritableStore({ shop }: ShopServices): void {
  if (shop.health().writable) return;
  const message = "Handrail cannot store anything just now, so nothing was done. Its disk may be full.";
  throw new HttpError({ code: "unavailable", message, retryAfterSeconds: 30 });
}
