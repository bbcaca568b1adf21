import { afterAll, beforeAll, expect, test } from "vitest";
import { ADMIN_TOKEN, type Handrail, startHandrail } from "../support/handrail.ts";
import { send, succeeded } from "../support/http.ts";
import { join } from "../support/team.ts";

const COOKIES = ["agent", "admin", "owner"];
const TOKENS = ["agent's token", "admin's token", "owner's token", "admin token"];
const STAFF = [...COOKIES, ...TOKENS];
const EVERYONE = ["stranger", "wrong token", "customer", "another customer", ...STAFF];

/** Who should get in. Written by hand from the docs, never from what the routes declare. */
const EXPECTED: [callers: string[], routes: string][] = [
  [
    EVERYONE,
    `GET /healthz
    GET /v1/widget
    POST /v1/conversations
    POST /v1/chat-links/{open,code,end}
    POST /v1/confirm-links/{read,answer}
    POST /v1/verify-links/{read,answer}
    POST,DELETE /v1/session
    POST /v1/session/{link,reset}`,
  ],
  [
    ["customer"],
    `GET /v1/conversations/:id/{events,queue,photos/:photoId}
    POST /v1/conversations/:id/{messages,photos,verification,verification/code,identity,stop,rating,contact,seen,typing}
    POST /v1/conversations/:id/proposals/:proposalId/{confirm,decline}
    POST,DELETE /v1/conversations/:id/escalation
    DELETE /v1/conversations/:id/token`,
  ],
  [STAFF.filter((name) => /^(owner|admin token)/.test(name)), "POST /v1/pause/resume"],
  [["owner", "owner's token", "admin token"], "GET /v1/export"],
  [[], "POST /v1/mail/{inbound,resend}"],
  [COOKIES, "POST /v1/{tokens,account/password}"],
  [
    STAFF,
    `GET /v1/{session,staff,tokens,queue,policy,orders,model-status,pause}
    DELETE /v1/tokens/:id
    GET /v1/policy/tools
    POST /v1/{presence,policy/check}
    GET /v1/{tickets,tickets/:id,tickets/:id/context}
    GET /v1/tickets/:id/draft
    POST /v1/tickets/:id/draft/{send,discard}
    GET,PUT /v1/account/alerts
    POST /v1/tickets/:id/{claim,takeover,assign,reply,note,resolve,reopen,handback}
    POST /v1/tickets/:id/{approve,quote,change,decline,done-elsewhere,ask-to-verify,attach}
    GET /v1/{chats,chats/:id,conversations/:id/transcript,photos/:conversationId/:photoId}
    POST /v1/chats/:id/takeover
    GET /v1/{conversations/:id/mail,mail/set-aside,mail/:id,mail/:id/attachments/:index}
    POST /v1/mail/:id/restore
    GET /v1/{articles,articles/:id,article-search,article-warnings,unanswered-questions}
    GET,POST /v1/saved-replies
    PUT,DELETE /v1/saved-replies/:id
    GET /v1/customers/:email/flag
    POST /v1/customers/:email/{flag,unflag}
    GET /v1/{ledger,ledger/:id,returns}
    POST /v1/ledger/:id/settle
    POST /v1/returns/:id/{quote,receive,cancel}`,
  ],
  [
    STAFF.filter((name) => !name.startsWith("agent")),
    `PUT /v1/policy
    GET /v1/{audit,reports,ledger.csv,deliveries}
    POST /v1/deliveries/:id/redeliver
    GET /v1/customers/:email/{data,export,export.html}
    POST /v1/customers/:email/erase
    POST /v1/playground
    GET /v1/playground/:id
    POST /v1/playground/:id/{messages,photo,verification,proposals/:proposalId}
    POST /v1/{articles,articles/import,articles/import-preview,article-sites,article-sites/:id/import}
    GET /v1/{articles/:id/earlier-texts,article-sites,article-sites/:id,article-sites/:id/pages/:page}
    DELETE /v1/article-sites/:id
    PUT,DELETE /v1/articles/:id
    DELETE /v1/unanswered-questions/:id
    POST /v1/chats/:id/scenario
    GET,POST /v1/team
    GET /v1/policy/{versions,versions/:version}
    GET,PUT,DELETE /v1/policy/draft
    POST /v1/policy/backtest
    PATCH /v1/team/:id
    POST /v1/team/:id/link`,
  ],
];

/** `GET,POST /a/{b,c}` stands for four routes. */
function expand(line: string) {
  const [, methods, stem, endings = ""] = line.trim().match(/^(\S+) ([^{]+)(?:\{(.+)\})?$/);
  return methods.split(",").flatMap((method) => endings.split(",").map((ending) => `${method} ${stem}${ending}`));
}

const expected = new Map(
  EXPECTED.flatMap(([callers, routes]) =>
    routes
      .split("\n")
      .flatMap(expand)
      .map((route) => [route, callers] as const),
  ),
);

let handrail: Handrail;
let documented: string[];
let chat: { id: string; token: string };
const headersOf: Record<string, Record<string, string>> = { stranger: {} };
const bearer = (token) => ({ authorization: `Bearer ${token}` });

beforeAll(async () => {
  handrail = await startHandrail();
  const { paths } = await succeeded(handrail.http.get("/openapi.json"));
  documented = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replaceAll(/\{(\w+)\}/g, ":$1")}`),
  );
  for (const role of COOKIES) {
    const member = await join(handrail, role);
    headersOf[role] = member.headers;
    headersOf[`${role}'s token`] = bearer((await succeeded(member.post("/v1/tokens", { name: "Sample", role }))).token);
  }
  chat = await succeeded(handrail.http.post("/v1/conversations", {}));
  headersOf.customer = bearer(chat.token);
  headersOf["another customer"] = bearer((await succeeded(handrail.http.post("/v1/conversations", {}))).token);
  headersOf["admin token"] = bearer(ADMIN_TOKEN);
  headersOf["wrong token"] = bearer("wrong");
});
afterAll(() => handrail.close());

test("the table of who gets in lists exactly the routes in the OpenAPI document", () => {
  expect([...expected.keys()].sort()).toEqual([...documented].sort());
});

test("every route lets in those it should, and nobody else", async () => {
  const signsOut = (route) => Number(/^DELETE .*\/(session|token)$/.test(route));
  const faults = [];
  for (const route of [...documented].sort((a, b) => signsOut(a) - signsOut(b))) {
    const [method, pattern] = route.split(" ");
    const path = pattern.replace("conversations/:id", `conversations/${chat.id}`).replaceAll(/:\w+/g, "none");
    const tryAs = async (name) => {
      const { status } = await send(method, handrail.url + path, undefined, headersOf[name]);
      const gotIn = status !== 401 && status !== 403;
      if (status >= 500 || gotIn !== expected.get(route)?.includes(name)) faults.push(`${route} as ${name}: ${status}`);
    };
    await Promise.all(EVERYONE.map(tryAs));
  }
  expect(faults).toEqual([]);
});
