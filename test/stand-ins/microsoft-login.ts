// The token endpoint of the Microsoft identity platform, for client credentials. Its replies follow Microsoft's
// documentation of that flow and its list of AADSTS codes, with the statuses and texts of replies that users have posted.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { UnsecuredJWT } from "jose";
import { serveWhole } from "./serve.ts";

const TENANT = "5f0c1a52-7c1e-4d0b-9a55-0d6f3b8e2a11";
const CLIENT = "8b7d2e64-3f19-4c7a-b2d8-6a1e9c4f5b22";
const SECRET = "Abc8Q~sample+secret&value=1";
const RESOURCE = "https://outlook.office365.com";

export async function startMicrosoftLogin() {
  const fresh = () => ({
    /** The application permissions that have admin consent. */
    roles: ["IMAP.AccessAsApp", "SMTP.SendAsApp"],
    /** What Add-MailboxPermission has opened to the app. */
    mailbox: "",
    secretExpired: false,
    lifetime: 3599,
    /** The tokens given so far. */
    granted: [] as { token: string; roles: string[]; revoked?: boolean }[],
  });
  const app = fresh();

  function refuse(status: number, error: string, code: number, said: string) {
    const trace = { timestamp: "2026-01-09 02:02:12Z", trace_id: randomUUID(), correlation_id: randomUUID() };
    const ids = `Trace ID: ${trace.trace_id}\r\nCorrelation ID: ${trace.correlation_id}\r\nTimestamp: ${trace.timestamp}`;
    return [status, { error, error_description: `AADSTS${code}: ${said}\r\n${ids}`, error_codes: [code], ...trace }];
  }

  function grant(method: string, tenant: string, form: URLSearchParams) {
    if (method !== "POST") return refuse(400, "invalid_request", 900561, "The endpoint only accepts POST requests.");
    if (tenant !== TENANT) return refuse(400, "invalid_request", 90002, `Tenant '${tenant}' not found.`);
    const missing = ["grant_type", "client_id", "scope"].find((name) => !form.has(name));
    if (missing) {
      const said = `The request body must contain the following parameter: '${missing}'.`;
      return refuse(400, "invalid_request", 900144, said);
    }
    if (form.get("grant_type") !== "client_credentials") {
      return refuse(400, "unsupported_grant_type", 70003, "The app requested an unsupported grant type.");
    }
    if (form.get("client_id") !== CLIENT) {
      const said = `Application with identifier '${form.get("client_id")}' was not found in the directory 'Sample'.`;
      return refuse(400, "unauthorized_client", 700016, said);
    }
    if (form.get("client_secret") !== SECRET) {
      return refuse(401, "invalid_client", 7000215, "Invalid client secret provided.");
    }
    if (app.secretExpired) {
      const said = `The provided client secret keys for app '${CLIENT}' are expired.`;
      return refuse(401, "invalid_client", 7000222, said);
    }
    if (form.get("scope") !== `${RESOURCE}/.default`) {
      return refuse(400, "invalid_scope", 70011, "The provided value for the input parameter 'scope' is not valid.");
    }
    // With no consent there is a token all the same, which has no roles.
    const roles = [...app.roles];
    const claims = { aud: RESOURCE, appid: CLIENT, uti: randomUUID(), ...(roles.length > 0 && { roles }) };
    const token = new UnsecuredJWT(claims).encode();
    app.granted.push({ token, roles });
    return [200, { token_type: "Bearer", expires_in: app.lifetime, ext_expires_in: app.lifetime, access_token: token }];
  }

  /** Not Microsoft's: here the tests' mail server asks what Exchange would know of a token. */
  function introspect(role: string, form: URLSearchParams) {
    const known = app.granted.find(({ token }) => token === form.get("token"));
    return [200, { active: String(Boolean(known?.roles.includes(role) && !known.revoked)), email: app.mailbox }];
  }

  const server = serveWhole((request, response, body) => {
    const isForm = request.headers["content-type"]?.startsWith("application/x-www-form-urlencoded");
    const form = new URLSearchParams(isForm ? body : "");
    const tenant = /^\/([^/]+)\/oauth2\/v2\.0\/token$/.exec(request.url)?.[1];
    const role = /^\/exchange\/(.+)$/.exec(request.url)?.[1];
    const [status, reply] = tenant ? grant(request.method, tenant, form) : role ? introspect(role, form) : [404, {}];
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const baseUrl = `http://127.0.0.1:${server.address().port}`;

  return {
    baseUrl,
    /** An `oauth` of the configuration. */
    config: { tenantId: TENANT, clientId: CLIENT, clientSecret: SECRET, baseUrl },
    app,
    reset: (changes = {}) => Object.assign(app, fresh(), changes),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
