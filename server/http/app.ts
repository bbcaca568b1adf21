import { OpenAPIHono } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { addBrowserFiles } from "./browser-files.ts";
import { addCustomerRoutes } from "./customer-routes.ts";
import { errorReply, HttpError } from "./errors.ts";
import { standardHeaders } from "./headers.ts";
import { addHealthRoute } from "./health.ts";
import { addLinkBack } from "./link-back.ts";
import { addOpenApi } from "./openapi.ts";
import { watchProxy } from "./proxy.ts";
import type { App, HttpEnv } from "./route.ts";
import type { Services } from "./services.ts";
import { addModelStatusRoute } from "./staff/model-status.ts";
import { addStaffRoutes } from "./staff/routes.ts";

/** The demo's inbox shows every code, so nobody gets it by accident. */
const localOnly: MiddlewareHandler<HttpEnv> = (c, next) => {
  if (c.env.local) return next();
  throw new HttpError({
    code: "demo_is_local",
    message:
      "The demo answers only direct requests from its own machine. To share it, write demo: true in the configuration.",
  });
};

export function createApp(services: Services): App {
  const { demo, log } = services;
  const app = new OpenAPIHono<HttpEnv>({ strict: false });

  const proxy = watchProxy(services);
  app.use(standardHeaders(services.config), proxy.middleware);
  if (demo && !demo.isPublic) app.use(localOnly);

  addHealthRoute(app, services);
  addCustomerRoutes(app, services);
  addLinkBack(app, services);
  addStaffRoutes(app, services);
  addModelStatusRoute(app, services, proxy);
  addOpenApi(app);
  addBrowserFiles(app, services);
  if (demo) app.route("/", demo.site);

  app.notFound((c) =>
    errorReply(c, new HttpError({ code: "not_found", message: `There is no ${c.req.method} ${c.req.path}` })),
  );
  app.onError((error, c) => {
    if (error instanceof HttpError) return errorReply(c, error);
    log("error", "A request failed", { traceId: c.get("traceId"), method: c.req.method, route: routePath(c), error });
    return errorReply(c, new HttpError({ code: "internal", message: "Something went wrong on our side" }));
  });
  return app;
}
