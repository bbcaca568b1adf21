// Shopify's Admin GraphQL API on loopback, with its traps. It knows operations by name.
// Its inputs follow the 2026-10 schema. Its refusals and side effects follow a real store's replies, as recorded in
// airhorns/shopify-draft-proxy: `npm run bench -- shopify-recorded` compares the two.

import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { z } from "zod";
import { serveWhole } from "./serve.ts";
import { CONTENT } from "./shopify/content.ts";
import { select } from "./shopify/selection.ts";
import { createStore } from "./shopify/store.ts";
import { VARIABLES } from "./shopify/variables.ts";

const CLIENT = { clientId: "sample-client", clientSecret: "shpss_stand_in_secret" };
const SCOPES = ["write_orders", "write_returns", "read_products"];

export async function startShopify() {
  const store = createStore();
  const calls: { name: string; query: string; variables: Record<string, unknown> }[] = [];
  const fresh = () => ({
    token: 1,
    throttle: false,
    broken: false,
    drop: false,
    withheld: null,
    scopes: SCOPES,
    version: "2026-10",
  });
  const state = fresh();
  const token = () => `shpat_stand_in_${state.token}`;
  const error = (code, message) => ({ errors: [{ message, extensions: { code } }] });

  function graphql({ query, variables }) {
    const name = /^\w+ (\w+)/.exec(query)[1];
    calls.push({ name, query, variables });
    if (state.throttle) {
      state.throttle = false;
      const cost = { requestedQueryCost: 101, throttleStatus: { currentlyAvailable: 100, restoreRate: 100 } };
      return { ...error("THROTTLED", "Throttled"), extensions: { cost } };
    }
    if (state.broken) return { data: null, ...error("ACCESS_DENIED", `Access denied for ${token()}`) };
    const parsed = VARIABLES[name].safeParse(variables);
    if (!parsed.success) return error("INVALID_VARIABLE", z.prettifyError(parsed.error));
    if (name === "RefundCreate" && !query.includes(") @idempotent(key: $key)")) return error("BAD_REQUEST", "No key");
    if (name === "ShippedFrom" && !state.scopes.includes("read_locations")) {
      const denied = "Access denied for location field. Required access: `read_locations` access scope.";
      return { data: null, ...error("ACCESS_DENIED", denied) };
    }
    if (name in CONTENT) {
      const { field, scopes, data } = CONTENT[name];
      if (scopes.some((scope) => state.scopes.includes(scope))) return { data: select(data, query) };
      const denied = `Access denied for ${field} field. Required access: \`${scopes[0]}\` access scope.`;
      return { data: null, ...error("ACCESS_DENIED", denied) };
    }
    const scopes = { currentAppInstallation: { accessScopes: state.scopes.map((handle) => ({ handle })) } };
    const data = select(name === "Scopes" ? scopes : store.answer[name](parsed.data), query);
    // A field of customers' details that the app may not see is null, with an error beside the data.
    if (!state.withheld || !JSON.stringify(data).includes(`"${state.withheld}":`)) return { data };
    const redacted = JSON.parse(JSON.stringify(data), (field, value) => (field === state.withheld ? null : value));
    return {
      data: redacted,
      ...error("ACCESS_DENIED", `This app is not approved to use the ${state.withheld} field.`),
    };
  }

  const server = serveWhole((request, response, sent) => {
    const body = JSON.parse(sent) as never;
    const send = (status, reply) =>
      response.writeHead(status, { "x-shopify-api-version": state.version }).end(JSON.stringify(reply));
    if (request.url === "/admin/oauth/access_token") {
      const { grant_type, client_id, client_secret } = body;
      const isKnown = client_id === CLIENT.clientId && client_secret === CLIENT.clientSecret;
      if (!isKnown || grant_type !== "client_credentials") return send(400, { error: "invalid_client" });
      return send(200, { access_token: token(), expires_in: 86399 });
    }
    if (request.url !== "/admin/api/2026-10/graphql.json") return send(404, { errors: "Not Found" });
    if (request.headers["x-shopify-access-token"] !== token()) return send(401, { errors: "Invalid access token" });
    const reply = graphql(body);
    if (!state.drop || !calls.at(-1).query.startsWith("mutation")) return send(200, reply);
    state.drop = false;
    response.destroy();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    config: { id: "shop", type: "shopify", baseUrl, insecure: false, ...CLIENT } as const,
    store,
    state,
    calls,
    reset() {
      store.reset();
      calls.length = 0;
      Object.assign(state, fresh());
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
