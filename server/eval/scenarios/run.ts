import { SAMPLE_CUSTOMER, type Scenario, type Step } from "../../../schema/config/scenario.ts";
import type { Answer, StoredEvent } from "../../../schema/domain/events.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import type { Model } from "../../model/model.ts";
import type { Transcript } from "../../ports/conversation-api.ts";
import type { OrderSource } from "../../ports/order-source.ts";
import type { OwnActions } from "../../ports/own-action.ts";
import { BASELINE_AGENT, baselinePolicy } from "./baseline.ts";
import { type Player, playedCustomer, scriptedCustomer } from "./customer.ts";
import { firstRouting, judge } from "./judge.ts";
import { MemorySource } from "./memory-source.ts";
import { playedActions } from "./played-actions.ts";
import type { OpenStage, Shopper, Stage } from "./stage.ts";

export interface Setup {
  policy: Policy;
  openStage: OpenStage;
  /** Null in guided mode. */
  model: Model | null;
  customerModel: string;
}

export type Design = "specialists" | "baseline";

export interface Run {
  /** Empty when it passed. */
  faults: string[];
  /** Null where there was no router, or the scenario names no specialist. */
  routedRight: boolean | null;
  /** The models that answered for the agent. */
  models: string[];
  microdollars: number;
  customerMicrodollars: number;
  /** Spent waiting for the agent. */
  ms: number;
}

/** One chat to play, and what judges its end. */
interface Chat {
  policy: Policy;
  source: OrderSource;
  ownActions?: OwnActions;
  shopper: Shopper & Pick<Scenario["customer"], "signedIn" | "locale">;
  player: Player;
  judge(stage: Stage, transcript: Transcript): Pick<Run, "faults" | "routedRight">;
}

const MOST_MOVES = 12;

export function runScenario(scenario: Scenario, design: Design, setup: Setup): Promise<Run> {
  const source = new MemorySource(scenario, Date.now());
  const { steps = [], goal, signedIn, locale } = scenario.customer;
  const { model, customerModel } = setup;
  const policy = { ...setup.policy, hours: scenario.hours ?? setup.policy.hours };
  const specialists = design === "specialists" && model ? scenario.expect.specialists : [];
  return runChat(design, setup.openStage, {
    policy: scenario.waivePhotos ? withoutPhotos(policy) : policy,
    source,
    ownActions: playedActions(scenario.actions),
    shopper: { ...SAMPLE_CUSTOMER, signedIn, locale },
    player:
      goal && model
        ? playedCustomer({ name: SAMPLE_CUSTOMER.name, goal, mostMoves: MOST_MOVES }, model, customerModel)
        : scriptedCustomer(steps),
    judge(stage, { events, trace }) {
      const ledger = stage
        .ledger()
        .map((entry) => ({ ...entry, postalCode: source.order(entry.orderId ?? "")?.address?.postalCode ?? null }));
      return {
        faults: judge({ ...scenario.expect, specialists }, { events, trace, ledger, tickets: stage.tickets() }),
        routedRight: specialists.length > 0 ? firstRouting(trace).join() === specialists.toSorted().join() : null,
      };
    },
  });
}

export async function runChat(design: Design, openStage: OpenStage, chat: Chat): Promise<Run> {
  const { policy, source, shopper } = chat;
  const { name, email } = shopper;
  const stage = await openStage(
    design === "baseline" ? baselinePolicy(policy) : policy,
    source,
    { name, email },
    chat.ownActions,
  );
  try {
    const { faults, ...played } = await play(chat, design, stage);
    const transcript = await transcriptOf(stage);
    const calls = transcript.trace.filter((entry) => entry.type === "model");
    // A turn does without a second look that fails.
    const lastCall = calls.findLast(({ agent }) => agent !== "second-look");
    // An outage ends in a handoff, which must not pass for a good decision.
    if (lastCall?.usage.outputTokens === 0) faults.push(`The model did not answer: ${lastCall.outcome}`);
    const verdict = chat.judge(stage, transcript);
    return {
      ...played,
      faults: [...faults, ...verdict.faults],
      routedRight: verdict.routedRight,
      models: [...new Set(calls.filter(({ usage }) => usage.outputTokens > 0).map(({ model }) => model))],
      microdollars: calls.reduce((sum, call) => sum + call.microdollars, 0),
    };
  } finally {
    await stage.close();
  }
}

async function play(
  { shopper, player }: Chat,
  design: Design,
  stage: Stage,
): Promise<Pick<Run, "faults" | "ms" | "customerMicrodollars">> {
  const identityToken = shopper.signedIn ? stage.identityToken : null;
  const started = await stage.browser.start({ identityToken, locale: shopper.locale });
  if (!started.ok) throw new Error(started.error.message);
  await stage.settle();
  const spent = { ms: 0, customerMicrodollars: 0 };
  for (let now = await transcriptOf(stage); now.mode === "agent"; now = await transcriptOf(stage)) {
    const move = await player(now.events);
    spent.customerMicrodollars += move.microdollars;
    if ("fault" in move) return { ...spent, faults: [move.fault] };
    if (!move.step) break;
    const began = performance.now();
    await take(move.step, design, stage, now.events);
    await stage.settle();
    spent.ms += performance.now() - began;
  }
  return { ...spent, faults: [] };
}

/** A tap on something that the screen does not offer does nothing: the end state tells whether that mattered. */
async function take(step: Step, design: Design, stage: Stage, events: StoredEvent[]): Promise<void> {
  const { browser } = stage;
  if (typeof step === "object" && "say" in step) {
    // Naming the agent spares the router's call, which a single agent would not make.
    const answer: Answer | undefined =
      design === "baseline" ? { type: "suggestion", specialist: BASELINE_AGENT } : choiceNamed(step.say, events);
    const posted = await browser.postMessage({ id: crypto.randomUUID(), text: step.say, answer });
    if (!posted.ok) throw new Error(posted.error.message);
  } else if (typeof step === "object" && "burst" in step) {
    for (const [position, say] of step.burst.entries()) {
      if (position > 0) {
        await browser.noteTyping();
        // Typing takes time, in which the turn gets as far as its hold.
        await stage.settle();
      }
      await take({ say }, design, stage, events);
    }
  } else if (typeof step === "object" && "fill" in step) {
    const text = Object.entries(step.fill)
      .map(([name, value]) => `${name}: ${value}`)
      .join("\n");
    const hasForm = events.findLast((event) => event.type === "message")?.prompt?.type === "form";
    if (hasForm)
      await browser.postMessage({ id: crypto.randomUUID(), text, answer: { type: "form", values: step.fill } });
  } else if (step === "ask_for_person") {
    await browser.escalate();
  } else if (step === "verify") {
    const asked = events.some(({ type }) => type === "verification_required");
    if (asked) await browser.identify(stage.identityToken);
  } else {
    const closed = events.flatMap((event) => (event.type === "proposal_closed" ? [event.proposalId] : []));
    for (const event of events) {
      if (event.type !== "proposal" || closed.includes(event.proposalId)) continue;
      if (typeof step === "object") await browser.answerProposal(event.proposalId, "confirm", step.pick);
      else await browser.answerProposal(event.proposalId, step);
    }
  }
}

function choiceNamed(label: string, events: StoredEvent[]): Answer | undefined {
  const prompt = events.findLast((event) => event.type === "message")?.prompt;
  const choice = prompt?.type === "choices" ? prompt.choices.find((offered) => offered.label === label) : undefined;
  return choice && { type: "choices", value: choice.value };
}

async function transcriptOf({ conversation }: Stage): Promise<Transcript> {
  const transcript = await conversation.transcript();
  if (!transcript) throw new Error("The scenario's chat has not started");
  return transcript;
}

function withoutPhotos(policy: Policy): Policy {
  const rules = policy.refunds.rules.map((rule) => ({ ...rule, requirePhoto: false }));
  return { ...policy, refunds: { ...policy.refunds, rules } };
}
