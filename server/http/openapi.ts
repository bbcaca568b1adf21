import { version } from "../../package.json";
import type { App } from "./route.ts";

export function addOpenApi(app: App): void {
  const registry = app.openAPIRegistry;
  registry.registerComponent("securitySchemes", "conversationToken", { type: "http", scheme: "bearer" });
  registry.registerComponent("securitySchemes", "inboundSecret", { type: "http", scheme: "bearer" });
  registry.registerComponent("securitySchemes", "staffToken", { type: "http", scheme: "bearer" });
  registry.registerComponent("securitySchemes", "staffCookie", {
    type: "apiKey",
    in: "cookie",
    name: "handrail_session",
  });

  let document: object | undefined;
  app.get("/openapi.json", (c) => {
    document ??= app.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "Handrail", version } });
    return c.json(document);
  });
}
