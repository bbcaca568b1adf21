import { OpenAPIHono } from "@hono/zod-openapi";
import { errorReply, HttpError } from "./errors.ts";
import type { App, HttpEnv } from "./route.ts";
import type { Services } from "./services.ts";

export function createApp(services: Services): App {
  const app = new OpenAPIHono<HttpEnv>();

  app.notFound((c) =>
    errorReply(c, new HttpError({ code: "not_found", message: `There is no ${c.req.method} ${c.req.path}` })),
  );
  app.onError((error, c) => {
    if (error instanceof HttpError) return errorReply(c, error);
    services.log("error", "A request failed", { method: c.req.method, path: c.req.path, error: error.stack });
    return errorReply(c, new HttpError({ code: "internal", message: "Something went wrong on our side" }));
  });
  return app;
}
