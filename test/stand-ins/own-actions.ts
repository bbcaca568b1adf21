// A shop's own system behind its declared actions, by docs/shop/own-actions.md. It keeps no memory of keys, so a second
// send would do the thing twice.

import type { AddressInfo } from "node:net";
import { z } from "zod";
import { serveWhole } from "./serve.ts";

export const ERP_TOKEN = "erp-token-0123456789";

const customer = z.strictObject({ id: z.string().min(1), email: z.email() });
const call = z.strictObject({
  key: z.string().min(1),
  customer,
  orderId: z.string().nullable(),
  input: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});
const BODIES = {
  run: call.extend({ amount: z.union([z.string(), z.int()]).optional(), currency: z.string().optional() }),
  quote: call,
  choices: z.strictObject({ customer, orderId: z.string().optional() }),
};

/** `drop` closes the connection once the request has been read. */
type Answer = { status?: number; body?: unknown } | "drop";
type Answerer = (body, id: string) => Answer | Promise<Answer>;

export async function startErp(answerers: Partial<Record<keyof typeof BODIES, Answerer>> = {}) {
  const usual = {
    run: () => ({ body: { id: `job-${erp.runs.length}`, status: "succeeded" } }),
    quote: () => ({ body: { amount: "12.00", currency: "USD" } }),
    choices: () => ({ body: {} }),
    ...answerers,
  };
  const server = serveWhole(async (request, response, raw) => {
    const [, kind, id] = request.url.split("/");
    erp.requests.push(`${request.method} ${request.url}`);
    const reply = (status: number, body: unknown) => {
      response.writeHead(status, { "content-type": "application/json" });
      response.end(JSON.stringify(body));
    };
    if (request.method !== "POST" || !Object.hasOwn(BODIES, kind)) return reply(404, {});
    if (request.headers.authorization !== `Bearer ${ERP_TOKEN}`) return reply(401, { message: "Wrong token" });
    const parsed = BODIES[kind].safeParse(JSON.parse(raw));
    const key = request.headers["idempotency-key"];
    if (!parsed.success || key !== (kind === "run" ? parsed.data.key : undefined)) {
      erp.violations.push(`${request.url}: ${raw}`);
      return reply(400, { message: "Bad request" });
    }
    if (kind === "run") erp.runs.push({ id, source: request.headers["handrail-source"], ...parsed.data });
    const answer = await erp.answers[kind](parsed.data, id);
    if (answer === "drop") response.destroy();
    else reply(answer.status ?? 200, answer.body ?? {});
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const erp = {
    url,
    answers: { ...usual } as Record<keyof typeof BODIES, Answerer>,
    runs: [],
    requests: [] as string[],
    violations: [] as string[],
    /** A declaration for the configuration. */
    declare: (id: string, { quoted = false, choices = false, ...fields }: Record<string, unknown> = {}) => ({
      id,
      description: `Does "${id.replaceAll("_", " ")}" for the customer.`,
      confirm: "Do it",
      url: `${url}/run/${id}`,
      headers: { Authorization: `Bearer ${ERP_TOKEN}` },
      ...(quoted && { quoteUrl: `${url}/quote/${id}` }),
      ...(choices && { choicesUrl: `${url}/choices/${id}` }),
      ...fields,
    }),
    reset() {
      Object.assign(erp, { answers: { ...usual }, runs: [], requests: [] });
    },
    close: () =>
      new Promise<void>((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
  return erp;
}
