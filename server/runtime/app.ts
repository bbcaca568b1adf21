import { OpenAPIHono } from "@hono/zod-openapi";
import type { Handler, MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { addA2a } from "../channels/a2a/routes.ts";
import { addMailedLinks } from "../channels/mail/links/routes.ts";
import { addMailRoutes } from "../channels/mail/routes.ts";
import { addResendWebhook } from "../channels/mail/ways/resend.ts";
import { addLinkBack } from "../channels/widget/link-back-routes.ts";
import { addCustomerRoutes } from "../channels/widget/routes.ts";
import { addDemoLetters } from "../demo/letters.ts";
import { scenarioRoutes } from "../eval/scenarios/routes.ts";
import { addBrowserFiles } from "../http/browser-files.ts";
import { errorReply, HttpError } from "../http/errors.ts";
import { standardHeaders } from "../http/headers.ts";
import { healthRoute } from "../http/health.ts";
import { addOpenApi } from "../http/openapi.ts";
import { type ProxyWatch, watchProxy } from "../http/proxy.ts";
import { type App, addRoutes, type HttpEnv } from "../http/route.ts";
import type { Services, ShopServices } from "../http/services.ts";
import { channelApi } from "../shop/api.ts";
import { answerRoutes } from "../shop/articles/answers/routes.ts";
import { articleRoutes } from "../shop/articles/routes.ts";
import { auditRoutes } from "../shop/audit/routes.ts";
import { chatRoutes } from "../shop/chats/routes.ts";
import { deliveryRoutes } from "../shop/deliveries/routes.ts";
import { flagRoutes } from "../shop/flags/routes.ts";
import { inboxRoutes } from "../shop/inbox/routes.ts";
import { ledgerRoutes } from "../shop/ledger/routes.ts";
import { mailReplyRoutes } from "../shop/mail/routes.ts";
import { addStaffMcp } from "../shop/mcp/routes.ts";
import { modelStatusRoutes } from "../shop/model-health/routes.ts";
import { presenceRoutes } from "../shop/offline/routes.ts";
import { pauseRoutes } from "../shop/pause/routes.ts";
import { policyRoutes } from "../shop/policy/routes.ts";
import { privacyRoutes } from "../shop/privacy/routes.ts";
import { reportRoutes } from "../shop/reports/routes.ts";
import { returnRoutes } from "../shop/returns/routes.ts";
import { playgroundRoutes } from "../shop/sandbox/routes.ts";
import { savedReplyRoutes } from "../shop/saved-replies/routes.ts";
import { teamRoutes } from "../shop/staff/routes.ts";
import { sessionRoutes } from "../shop/staff/session-routes.ts";
import { decisionRoutes } from "../shop/tickets/decision-routes.ts";
import { ticketRoutes } from "../shop/tickets/routes.ts";

function shopRoutes(services: ShopServices, proxy: ProxyWatch) {
  return [
    healthRoute(services),
    ...sessionRoutes(services),
    ...teamRoutes(services),
    ...ticketRoutes(services),
    ...decisionRoutes(services),
    ...mailReplyRoutes(services),
    ...chatRoutes(services),
    ...inboxRoutes(services),
    ...scenarioRoutes(services),
    ...savedReplyRoutes(services),
    ...articleRoutes(services),
    ...answerRoutes(services),
    ...ledgerRoutes(services),
    ...returnRoutes(services),
    ...presenceRoutes(services),
    ...pauseRoutes(services),
    ...reportRoutes(services),
    ...policyRoutes(services),
    ...playgroundRoutes(services),
    ...flagRoutes(services),
    ...privacyRoutes(services),
    ...deliveryRoutes(services),
    ...auditRoutes(services),
    ...modelStatusRoutes(services, proxy),
  ];
}

export type ShopRoute = ReturnType<typeof shopRoutes>[number];

/** Every route. It runs where the Shop does: in the Node server, or in the Shop's Durable Object. */
export function createApp(services: ShopServices): App {
  return appAround({ ...services, shop: channelApi(services.shop) }, (app, proxy) => {
    addRoutes(app, shopRoutes(services, proxy));
    addStaffMcp(app, services);
    addOpenApi(app);
  });
}

/** What a Worker answers by itself: the channels and the pages. It hands the rest to the Shop's app. */
export function createFront(services: Services, toShop: Handler<HttpEnv>): App {
  return appAround(services, (app) => {
    for (const path of ["/v1/*", "/mcp", "/healthz", "/openapi.json"]) app.all(path, toShop);
  });
}

/** The demo's inbox shows every code, so nobody gets it by accident. */
const localOnly: MiddlewareHandler<HttpEnv> = (c, next) => {
  if (c.env.local) return next();
  throw new HttpError({
    code: "demo_is_local",
    message:
      "The demo answers only direct requests from its own machine. To share it, write demo: true in the configuration.",
  });
};

function appAround(services: Services, addShop: (app: App, proxy: ProxyWatch) => void): App {
  const { demo, log } = services;
  const app = new OpenAPIHono<HttpEnv>({ strict: false });

  const proxy = watchProxy(services);
  app.use(standardHeaders(services.config), proxy.middleware);
  if (demo && !demo.isPublic) app.use(localOnly);

  addCustomerRoutes(app, services);
  addLinkBack(app, services);
  addMailedLinks(app, services);
  addMailRoutes(app, services);
  addResendWebhook(app, services);
  addA2a(app, services);
  addShop(app, proxy);
  addBrowserFiles(app, services);
  if (demo) {
    addDemoLetters(app, services);
    app.route("/", demo.site);
  }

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
