import type { MessageParam } from "@anthropic-ai/sdk/resources/messages";
import { isAccountFault, type ModelFault } from "../../../schema/api/model-status.ts";
import type { Policy, Specialist } from "../../../schema/domain/policy.ts";
import { customerMessage } from "../../agent/markup.ts";
import { readRouting, routerRequest } from "../../agent/router.ts";
import { secondLookRequest } from "../../agent/second-look-prompt.ts";
import { openCalls, prefixOf, specialistRequest } from "../../agent/specialist.ts";
import { failure, type Model, type ModelCall, type ModelFailure, type ModelResult } from "../../model/model.ts";
import { hasKnownPrice, UNKNOWN_PRICE } from "../../model/prices.ts";
import type { Finding } from "../../ports/order-source.ts";
import { loadOutsideTools, type ToolProvider } from "../../tools/outside.ts";
import { withToolSearch } from "../../tools/tool-search.ts";

const DEADLINE_MS = 60_000;
const QUESTION = "Where is my order 1001?";
const NOT_RUN = "This is a connection check, so no tool runs. Say so in one sentence.";

const ADVICE: Record<ModelFault, string> = {
  outage: "Check ANTHROPIC_BASE_URL and the network, or try again later.",
  bad_key: "Check ANTHROPIC_API_KEY.",
  workspace: "Set ANTHROPIC_WORKSPACE_ID to the id of a workspace that the key may use.",
  billing: "Check the Anthropic account's billing.",
  account: "Check the account in the Claude Console.",
  unknown_model: "Check the model's id in the policy, and ANTHROPIC_BASE_URL.",
  bad_request: "Check this model, its effort and its tools in the policy.",
  region: "Anthropic may not serve the place that this machine is in.",
};

/** One kind of request that chats make. It resolves to what was shown to work. */
interface Trial {
  title: string;
  run(): Promise<string | ModelFailure>;
}

/** Sends each request that a chat can send, built and sent by the code that chats use. No tool is run. */
export async function checkModel(model: Model | null, policy: Policy, providers: ToolProvider[]): Promise<Finding[]> {
  if (!model) return [{ level: "warning", message: "ANTHROPIC_API_KEY is not set, so chats run in guided mode." }];
  const rehearsal = new Rehearsal(model, policy, providers);
  const findings: Finding[] = [];
  // One at a time, as a new account's rate limit is low.
  for (const { title, run } of rehearsal.trials()) {
    const result = await run();
    if (typeof result === "string") {
      findings.push({ level: "ok", message: `${title} ${result}.` });
      continue;
    }
    const advice = result.fault ? ` ${ADVICE[result.fault]}` : "";
    findings.push({ level: "error", message: `${title} failed: ${result.detail}.${advice}` });
    // The rest would fail alike.
    if (isAccountFault(result.fault) || result.fault === "region") break;
  }
  const models = new Set([...Object.values(policy.models), ...policy.specialists.map(({ model }) => model)]);
  for (const unpriced of [...models].filter((id) => !hasKnownPrice(id))) {
    const price = `$${UNKNOWN_PRICE.input} and $${UNKNOWN_PRICE.output} for a million tokens in and out`;
    findings.push({ level: "warning", message: `${unpriced} has no price on record, so budgets count ${price}.` });
  }
  if (rehearsal.microdollars > 0) {
    findings.push({ level: "ok", message: `These requests cost about $${(rehearsal.microdollars / 1e6).toFixed(2)}.` });
  }
  return findings;
}

class Rehearsal {
  microdollars = 0;

  constructor(
    private readonly model: Model,
    private readonly policy: Policy,
    private readonly providers: ToolProvider[],
  ) {}

  trials(): Trial[] {
    const { models, specialists, secondLook } = this.policy;
    const onEach = (role: string, own: string, run: (model: string) => ReturnType<Trial["run"]>): Trial[] => [
      { title: `${role} on ${own}`, run: () => run(own) },
      ...(own === models.fallback
        ? []
        : [{ title: `${role} on the fallback ${models.fallback}`, run: () => run(models.fallback) }]),
    ];
    return [
      ...onEach("The router", models.router, (model) => this.#route(model)),
      ...specialists.flatMap((specialist) =>
        onEach(`The specialist ${specialist.id}`, specialist.model, (model) => this.#converse(specialist, model)),
      ),
      ...(secondLook ? [{ title: `The second look on ${models.router}`, run: () => this.#look() }] : []),
    ];
  }

  async #route(model: string): ReturnType<Trial["run"]> {
    const request = routerRequest(this.policy, model, customerMessage(QUESTION));
    const reply = await this.#count((signal) => this.model.ask(request, signal));
    if (reply.type === "failure") return reply;
    return readRouting(this.policy, reply.text)
      ? "sorted a message"
      : failure("malformed", "its reply was not a list of concerns");
  }

  async #look(): ReturnType<Trial["run"]> {
    const request = secondLookRequest(this.policy, {
      messages: [QUESTION],
      earlierReplies: [],
      replies: ["Let me look."],
      actions: [],
    });
    const reply = await this.#count((signal) => this.model.ask(request, signal));
    return reply.type === "failure" ? reply : "checked a reply";
  }

  /** The second request sends the first reply back, with its thinking, as every round of tools does. */
  async #converse(specialist: Specialist, model: string): ReturnType<Trial["run"]> {
    const outside = withToolSearch(await loadOutsideTools(this.providers, specialist.tools));
    const prefix = prefixOf(specialist, this.policy, outside);
    const messages: MessageParam[] = [{ role: "user", content: customerMessage(specialist.examples[0] ?? QUESTION) }];
    const send = (): Promise<ModelResult> => {
      const request = specialistRequest(specialist, prefix, { model, messages, wasTruncated: false });
      return this.#count((signal) => this.model.stream(request, signal, () => {}));
    };
    const first = await send();
    if (first.type === "failure") return first;
    const offered = `accepted its ${prefix.tools.length} tools`;
    messages.push({ role: "assistant", content: first.content });
    const calls = openCalls(messages);
    if (calls.length === 0) return `${offered} and answered`;

    messages.push({
      role: "user",
      content: calls.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: NOT_RUN, is_error: true })),
    });
    const second = await send();
    return second.type === "failure" ? second : `${offered}, called one and took its result`;
  }

  async #count(call: (signal: AbortSignal) => Promise<ModelCall>): Promise<ModelResult> {
    const { result, microdollars } = await call(AbortSignal.timeout(DEADLINE_MS));
    this.microdollars += microdollars;
    return result;
  }
}
