import type { Prompt } from "../../schema/domain/events.ts";
import { ownToolName } from "../../schema/domain/own-actions/tool-name.ts";
import type { CustomerRequest } from "../../schema/domain/request.ts";
import type { ToolName } from "../../schema/domain/tool-names.ts";
import type { JsonObject } from "../../schema/json.ts";
import type { GuidedState, GuidedTask } from "../../schema/stored/guided-state.ts";
import type { ToolTrace } from "../../schema/stored/trace.ts";
import type { Hooks } from "../hooks/hook.ts";
import { runToolCall } from "../hooks/pipeline.ts";
import { NO_OWN_ACTIONS, type OwnAction, type OwnActions } from "../ports/own-action.ts";
import type { Effect, ToolContext, ToolRun } from "../ports/tool.ts";
import { say, type TextKey } from "../texts/say.ts";
import { ownActionTool } from "../tools/own-actions/tool.ts";
import type { Guess } from "./steps/step.ts";

export type GuidedContext = Omit<ToolContext, "agent" | "allowedTools" | "handoffReturned"> & {
  hooks?: Hooks;
  ownActions?: OwnActions;
  /** The customer's open and recent requests, on all orders. */
  requests: CustomerRequest[];
};

type Values = Record<string, string | number>;

/** Collects what one turn of guided mode says and does. */
export class GuidedTurn {
  readonly context: ToolContext;
  readonly effects: Effect[] = [];
  readonly traces: ToolTrace[] = [];
  readonly requests: CustomerRequest[];
  readonly ownActions: OwnActions;
  task: GuidedTask | null;
  prompt: Prompt | null;
  /** The turn has read typed text, and so may make no card. */
  hasTyped = false;
  /** Shown in the next message's controls. */
  guess: Guess | null = null;
  #sentences: string[] = [];
  readonly #hooks: Hooks | undefined;

  constructor(state: GuidedState | null, { hooks, requests, ownActions = NO_OWN_ACTIONS, ...context }: GuidedContext) {
    this.#hooks = hooks;
    this.requests = requests;
    this.ownActions = ownActions;
    // A tool that the policy gives to no specialist is off here too. A person is always within reach.
    const granted = context.policy.specialists.flatMap(({ tools }) => tools);
    const allowedTools = [...new Set([...granted, "get_customer", "escalate_to_human"])];
    // A menu has no diagnosis to add, so code writes the handoff from the case facts.
    this.context = { ...context, agent: "guided", allowedTools, handoffReturned: true };
    this.task = structuredClone(state?.task ?? null);
    this.prompt = state?.prompt ?? null;
  }

  get escalated(): boolean {
    return this.effects.some(({ type }) => type === "escalate");
  }

  get answered(): boolean {
    return this.escalated || this.effects.some(({ type }) => type === "say" || type === "refer");
  }

  /** A card waits for its tap, and the customer has begun nothing else. */
  get isAtCard(): boolean {
    const hasCard = this.context.cards.length > 0 || this.effects.some(({ type }) => type === "propose");
    return hasCard && (this.task === null || this.task.waitingFor === "confirmation");
  }

  text(key: TextKey, values?: Values): string {
    return say(this.context.locale, key, values);
  }

  /** Adds a paragraph to the start of the next message. */
  mention(key: TextKey, values?: Values): void {
    this.mentionText(this.text(key, values));
  }

  mentionText(text: string): void {
    this.#sentences.push(text);
  }

  say(key: TextKey, values?: Values, controls?: Prompt): void {
    this.mention(key, values);
    const prompt = controls && this.#filledIn(controls);
    const text = this.#sentences.join("\n\n");
    this.#sentences = [];
    this.guess = null;
    this.prompt = prompt ?? null;
    // A form or a proposal belongs under the words that introduce it.
    const last = this.effects.at(-1)?.type;
    const place = last === "propose" || last === "require_verification" ? -1 : this.effects.length;
    this.effects.splice(place, 0, prompt ? { type: "say", text, prompt } : { type: "say", text });
  }

  /** Puts the guess into the controls, and says so. A form also gets a way out. */
  #filledIn(prompt: Prompt): Prompt {
    const { guess } = this;
    if (prompt.type === "choices") {
      const meant = prompt.choices.find(({ value }) => guess && "choice" in guess && value === guess.choice);
      if (!meant) return prompt;
      this.mention("guided.guess.choice", { choice: meant.label });
      return { ...prompt, choices: [meant, ...prompt.choices.filter((choice) => choice !== meant)] };
    }
    const form = { ...prompt, choices: [{ value: "menu", label: this.text("guided.option.menu") }] };
    if (form.type !== "items" || !guess || !("lines" in guess)) return form;
    this.mention(guess.lines.length > 0 ? "guided.guess.items" : "guided.items.tick");
    return { ...form, picked: guess.lines };
  }

  /** Runs a tool for its assessment alone: no card is made, and nothing reaches staff. */
  async tryOut(name: ToolName, input: JsonObject): Promise<ToolRun> {
    const run = await runToolCall({ id: `guided_${this.traces.length}`, name, input }, this.context, this.#hooks);
    this.effects.push(...run.effects.filter(({ type }) => type === "note_assessment"));
    return run;
  }

  async call(tool: ToolName | OwnAction, input: JsonObject = {}): Promise<ToolRun> {
    const name = typeof tool === "string" ? tool : ownToolName(tool.id);
    const outside = new Map(typeof tool === "string" ? [] : [[name, ownActionTool(tool)]]);
    const run = await runToolCall(
      { id: `guided_${this.traces.length}`, name, input },
      this.context,
      this.#hooks,
      outside,
    );
    this.effects.push(...run.effects);
    this.traces.push(run.trace);
    return run;
  }
}
