import type { OwnActionConfig } from "../../../schema/config/own-actions.ts";
import { fail, ok } from "../../../schema/result.ts";
import { secretsIn, withoutSecrets } from "../../normalize/vendor-message.ts";
import type { Finding } from "../../ports/order-source.ts";
import type { OwnAsker, OwnRead } from "../../ports/own-action.ts";
import type { Fetch } from "../../ports/platform.ts";
import { writeOutcome } from "../../sources/http/writes.ts";
import { describeReply, type SourceRequest, sendOnce, sendWithRetries } from "../../sources/request.ts";
import type { Transport } from "./transport.ts";

/** The shop says no to this customer. A 401, a 403 or a 404 is as likely a fault in the configuration. */
const SAYS_NO = [400, 409, 410, 422];

export function httpTransport(config: OwnActionConfig, url: string, fetch: Fetch): Transport {
  const { quoteUrl, choicesUrl, headers } = config;

  /** Two sources can each have an order of one number, so a header says whose it is. */
  function request(to: string, { order }: OwnAsker, body: object, more = {}): SourceRequest {
    return { url: to, headers: { ...headers, ...(order && { "Handrail-Source": order.source }), ...more }, body };
  }

  async function read(asked: SourceRequest): OwnRead<unknown> {
    const exchange = await sendWithRetries(fetch, asked);
    if (!exchange.ok) return fail("source_unavailable", exchange.error.message);
    const { status, json } = exchange.value;
    if (status >= 200 && status < 300) return ok(json);
    const said = describeReply(exchange.value);
    return SAYS_NO.includes(status)
      ? fail("not_allowed", `refused (${said})`)
      : fail("source_unavailable", `answered with ${said}`);
  }

  /** Asks only for the host's front page, without the keys, as any request to the action's own address might run it. */
  async function reach(origin: string): Promise<Finding> {
    const exchange = await sendOnce(fetch, { url: origin, method: "HEAD", headers: {} });
    return exchange.ok
      ? { level: "ok", message: `${origin} answers.` }
      : { level: "error", message: `${origin} ${exchange.error.message}.` };
  }

  return {
    choices: choicesUrl
      ? (asker) =>
          read(
            request(choicesUrl, asker, {
              customer: asker.customer,
              ...(asker.order && { orderId: asker.order.number }),
            }),
          )
      : undefined,
    quote: quoteUrl
      ? ({ input, ...asker }) => {
          const key = `quote-${crypto.randomUUID()}`;
          return read(
            request(quoteUrl, asker, { key, customer: asker.customer, orderId: asker.order?.number ?? null, input }),
          );
        }
      : undefined,
    async send({ key, input, money, ...asker }) {
      const body = { key, customer: asker.customer, orderId: asker.order?.number ?? null, input, ...money };
      const exchange = await sendOnce(fetch, request(url, asker, body, { "Idempotency-Key": key }));
      if (!exchange.ok) return { status: "unknown", reference: null, message: exchange.error.message };
      const outcome = writeOutcome(exchange.value);
      return { ...outcome, message: outcome.message && withoutSecrets(outcome.message, secretsIn(headers)) };
    },
    check() {
      const origins = [url, quoteUrl, choicesUrl].flatMap((address) => (address ? new URL(address).origin : []));
      return Promise.all([...new Set(origins)].map(reach));
    },
  };
}
