import { Hono } from "hono";
import type { DemoPlatform } from "./backend-input.ts";
import { dialects } from "./dialects.ts";
import { createMailApi } from "./mail-api.ts";
import { createOrderApi } from "./order-api.ts";
import { createOwnActionsApi } from "./own-actions-api.ts";

/** The sample shop's own systems. They take writes from anyone, so only Handrail itself may reach them. */
export function createDemoBackend(platform: DemoPlatform): Hono {
  const app = new Hono().route("/", createMailApi(platform)).route("/", createOwnActionsApi(platform));
  for (const dialect of dialects) app.route(`/${dialect.id}`, createOrderApi(platform, dialect));
  return app;
}
