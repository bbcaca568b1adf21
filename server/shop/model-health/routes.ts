import { modelStatusSchema } from "../../../schema/api/model-status.ts";
import { serverFault } from "../../http/health.ts";
import type { ProxyWatch } from "../../http/proxy.ts";
import { route } from "../../http/route.ts";
import type { ShopServices } from "../../http/services.ts";
import { staffGuard } from "../../http/staff-guard.ts";

export function modelStatusRoutes(services: ShopServices, proxy: ProxyWatch) {
  const { shop } = services;
  const guard = staffGuard(services, "agent");

  return [
    route(
      "GET /v1/model-status",
      {
        summary: "Read why guided mode is answering in the model's place, and what else the console warns of",
        guard,
        reply: modelStatusSchema,
      },
      () => ({
        ...(services.guided ? { degraded: null, cause: null, regionRefused: false } : shop.breaker.status()),
        unconfiguredProxy: proxy.unconfigured,
        serverFault: serverFault(services),
        mailFault: shop.waysIn.fault() ?? undefined,
      }),
    ),
  ];
}
