import type { VNode } from "preact";
import type { Json } from "../../../../schema/json.ts";
import type { HookVerdict, StoredTrace, ToolTrace } from "../../../../schema/stored/trace.ts";
import { dollars, plural } from "../../core/words.ts";
import { Badge, type Tone } from "../../ui/badge.tsx";
import { Icon } from "../../ui/icon.tsx";
import { tokensIn } from "./trace-totals.ts";

const VERDICTS: Record<HookVerdict["decision"], { text: string; tone: Tone }> = {
  allow: { text: "allowed", tone: "success" },
  deny: { text: "denied", tone: "warning" },
  rewrote: { text: "rewrote", tone: "info" },
  unchanged: { text: "no change", tone: "neutral" },
  threw: { text: "failed", tone: "danger" },
};

function JsonPane({ title, value }: { title: string; value: Json }): VNode {
  return (
    <figure class="json">
      <figcaption class="eyebrow">{title}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <pre tabIndex={0}>{JSON.stringify(value, null, 2)}</pre>
    </figure>
  );
}

function ToolCall({ call }: { call: ToolTrace }): VNode {
  const blocks = call.hooks.filter(({ decision }) => decision === "deny" || decision === "threw");
  return (
    <details class="fold" data-tool={call.tool}>
      <summary>
        <Icon name="chevron" size={12} />
        <code>{call.tool}</code>
        {call.isError && <Badge tone="warning">{blocks.length > 0 ? "Blocked" : "Failed"}</Badge>}
        {call.ahead && <Badge tone="neutral">For the brief</Badge>}
        <span class="push">
          {call.agent} · {Math.round(call.ms)} ms
        </span>
      </summary>
      <div class="stack">
        <ol class="hook-verdicts" aria-label="Hooks, in order">
          {call.hooks.map(({ hook, decision }, index) => (
            <li key={index}>
              <Badge tone={VERDICTS[decision].tone}>
                {hook}: {VERDICTS[decision].text}
              </Badge>
            </li>
          ))}
        </ol>
        {blocks.map(({ hook, reason }) => (
          <p key={hook}>
            Stopped by <code>{hook}</code>
            {reason && `: ${reason}`}
          </p>
        ))}
        <JsonPane title="Input" value={call.input} />
        <div class="columns">
          {call.raw !== null && <JsonPane title="Raw" value={call.raw} />}
          <JsonPane title={call.raw === null ? "Result" : "Normalised"} value={call.output} />
        </div>
      </div>
    </details>
  );
}

function Step({ step }: { step: StoredTrace }): VNode {
  switch (step.type) {
    case "tool":
      return <ToolCall call={step} />;
    case "model":
      return (
        <p>
          {step.agent} asked {step.model}: {step.outcome}, {Math.round(step.ms)} ms,{" "}
          {tokensIn(step.usage).toLocaleString()} tokens in, {step.usage.outputTokens.toLocaleString()} out,{" "}
          {dollars(step.microdollars)}
        </p>
      );
    case "policy":
      return <p>{step.text}</p>;
    case "route":
      return <p>Routed to {step.concerns.map(({ specialist, summary }) => `${specialist} (${summary})`).join(", ")}</p>;
    case "transfer":
      return (
        <p>
          Transferred from {step.from} to {step.to}: {step.brief}
        </p>
      );
  }
}

export function StepList({ steps }: { steps: StoredTrace[] }): VNode {
  return (
    <ol class="steps-list">
      {steps.map((step, index) => (
        <li key={index}>
          <Step step={step} />
        </li>
      ))}
    </ol>
  );
}

/** What the agent did between two events, folded into one line. */
export function TraceSteps({ steps }: { steps: StoredTrace[] }): VNode {
  const tools = steps.flatMap((step) => (step.type === "tool" ? [step.tool] : []));
  return (
    <details class="fold steps">
      <summary>
        <Icon name="chevron" size={12} />
        <span class="truncate">
          {tools.length > 0
            ? `${plural(tools.length, "tool call")}: ${[...new Set(tools)].join(", ")}`
            : plural(steps.length, "step")}
        </span>
      </summary>
      <StepList steps={steps} />
    </details>
  );
}
