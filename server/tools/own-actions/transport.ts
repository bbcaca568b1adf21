import { z } from "zod";
import type { Declaration } from "../../../schema/config/own-actions.ts";
import { type Money, toDecimal } from "../../../schema/domain/currency.ts";
import { type OwnInput, ownValueSchema, type UsageCap } from "../../../schema/domain/own-actions/terms.ts";
import { fail, ok } from "../../../schema/result.ts";
import { readValue } from "../../actions/custom/values.ts";
import { inSentenceCase } from "../../actions/custom/wording.ts";
import { readMoney } from "../../normalize/money.ts";
import type { Finding, WriteOutcome } from "../../ports/order-source.ts";
import type { Choices, OwnAction, OwnAsker, OwnCall, OwnRead } from "../../ports/own-action.ts";
import { firstIssue } from "../../sources/request.ts";

const MOST_CHOICES = 100;
const MAX_LABEL = 200;
/** No order bounds such a payment, and a quote may well not know that it has been made. */
const ACCOUNT_PAYOUTS: UsageCap = { count: 1, days: 30 };

interface Sending extends OwnAsker {
  key: string;
  input: OwnInput;
  /** What the customer confirmed, written as the declaration's `money` says. */
  money: { amount: string | number; currency: string } | null;
}

/** How an action's calls reach the shop. Each message completes "The shop's system …", and holds no secret. */
export interface Transport {
  choices?(asker: OwnAsker): OwnRead<unknown>;
  quote?(call: OwnCall): OwnRead<unknown>;
  send(sending: Sending): Promise<WriteOutcome>;
  check(): Promise<Finding[]>;
}

const quoteSchema = z.object({
  amount: z.union([z.string(), z.number()]),
  currency: z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^[A-Z]{3}$/),
});

const optionsSchema = z.array(z.object({ value: ownValueSchema, label: z.coerce.string().nullish() })).nullable();

const sentence = (predicate: string): string => `The shop's system ${predicate.replace(/\.$/, "")}.`;

function readChoices({ input }: Declaration, reply: unknown): Awaited<OwnRead<Choices>> {
  const shape = Object.fromEntries(Object.keys(input).map((name) => [name, optionsSchema.optional()]));
  const parsed = z.object(shape).safeParse(reply);
  if (!parsed.success) {
    return fail("source_unavailable", sentence(`gave choices that cannot be read (${firstIssue(parsed.error)})`));
  }
  const choices: Choices = new Map();
  for (const [name, field] of Object.entries(input)) {
    const listed = parsed.data[name];
    if (listed === undefined) continue;
    const options = (listed ?? []).slice(0, MOST_CHOICES).flatMap(({ value, label }) => {
      const read = readValue(field, value);
      const text = (label?.trim() || String(value)).slice(0, MAX_LABEL).toWellFormed();
      return read.ok ? { value: read.value, label: text } : [];
    });
    choices.set(name, options);
  }
  return ok(choices);
}

/** A charge is no quote: the caps and the card are for what the customer gets. */
function readQuote({ money }: Declaration, reply: unknown): Money | null {
  const { data } = quoteSchema.safeParse(reply);
  const amount = data ? readMoney(data.amount, data.currency, money) : null;
  return amount && amount.minor >= 0 ? amount : null;
}

/** Reads a transport's answers the same way, whichever it is. */
export function ownAction(declared: Declaration, { choices, quote, send, check }: Transport): OwnAction {
  async function reading<Value>(
    asked: OwnRead<unknown>,
    read: (reply: unknown) => Awaited<OwnRead<Value>>,
  ): OwnRead<Value> {
    const reply = await asked;
    return reply.ok ? read(reply.value) : fail(reply.error.code, sentence(reply.error.message));
  }
  const { id, title = inSentenceCase(id), description, input, confirm, order, idempotent } = declared;
  const { maxPerCustomer = quote && !order ? ACCOUNT_PAYOUTS : undefined, chosen, distinct, money } = declared;
  return {
    ...{ id, title, description, input, confirm, order, idempotent, maxPerCustomer, chosen, distinct, money },
    choices: choices && ((asker) => reading(choices(asker), (reply) => readChoices(declared, reply))),
    quote: quote && ((call) => reading(quote(call), (reply) => ok(readQuote(declared, reply)))),
    async send(key, call, amount) {
      const spelled = amount && {
        amount: money === "major" ? toDecimal(amount) : amount.minor,
        currency: amount.currency,
      };
      const { status, reference, message } = await send({ ...call, key, money: spelled });
      return { status, reference, message: message && sentence(message) };
    },
    check,
  };
}
