import { modelStatusSchema } from "../../../schema/model-status.ts";
import { type App, route } from "../route.ts";
import type { Services } from "../services.ts";
import { staffGuard } from "./guard.ts";

export function addModelStatusRoute(app: App, services: Services): void {
  route(
    app,
    "GET /v1/model-status",
    {
      summary: "Read why guided mode is answering in the model's place, if it is",
      guard: staffGuard(services, "agent"),
      reply: modelStatusSchema,
    },
    async () => (services.guided ? { degraded: null } : services.shop.breaker.status()),
  );
}
