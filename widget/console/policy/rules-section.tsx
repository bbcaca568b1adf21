import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Outcome } from "../../../schema/decision.ts";
import type { Submission } from "../core/submission.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/page.tsx";
import { LIMITS, ruleSentence } from "./describe.ts";
import type { DraftRule, SectionProps } from "./draft.ts";
import { OUTCOMES, RuleFields } from "./rule-fields.tsx";

const TONES: Record<Outcome, Tone> = { refund: "success", return_first: "info", review: "warning", deny: "danger" };

export function RulesSection({ draft, edit, submission }: SectionProps & { submission: Submission }): VNode {
  const { rules } = draft.refunds;
  const currencies = LIMITS.flatMap(({ amounts }) => Object.keys(amounts(draft)));
  const opened = useSignal<number | null>(null);
  const issues = submission.error.value?.issues ?? [];

  function setRules(next: DraftRule[]): void {
    edit(({ refunds }) => {
      refunds.rules = next;
    });
  }

  /** Issues and the open editor go by position, so they do not survive a change of order. */
  function rearrange(next: DraftRule[], open: number | null = null): void {
    submission.error.value = null;
    opened.value = open;
    setRules(next);
  }

  function renderRule(rule: DraftRule, index: number): VNode {
    const path = `refunds.rules.${index}`;
    const faulty = issues.some((issue) => issue.path.startsWith(`${path}.`));
    const open = faulty || opened.value === index;
    const others = rules.toSpliced(index, 1);
    const title = rule.name || "Unnamed rule";
    return (
      <li key={index} class="rule">
        <span class="rule-number" aria-hidden="true">
          {index + 1}
        </span>
        <div class="rule-text">
          <div class="row">
            <h3>{title}</h3>
            <Badge tone={TONES[rule.then]}>{OUTCOMES[rule.then]}</Badge>
          </div>
          <p class="muted">{ruleSentence(rule)}</p>
        </div>
        <div class="rule-tools">
          <Button
            variant="quiet"
            icon="up"
            label={`Move ${title} up`}
            disabled={index === 0}
            onClick={() => rearrange(others.toSpliced(index - 1, 0, rule))}
          />
          <Button
            variant="quiet"
            icon="down"
            label={`Move ${title} down`}
            disabled={index === others.length}
            onClick={() => rearrange(others.toSpliced(index + 1, 0, rule))}
          />
          <Button variant="quiet" icon="trash" label={`Delete ${title}`} onClick={() => rearrange(others)} />
          <Button
            disabled={faulty}
            onClick={() => {
              opened.value = open ? null : index;
            }}
          >
            {open ? "Close" : "Edit"}
            <span class="visually-hidden"> {title}</span>
          </Button>
        </div>
        {open && (
          <RuleFields
            path={path}
            rule={rule}
            currencies={currencies}
            onChange={(changed) => setRules(rules.with(index, changed))}
          />
        )}
      </li>
    );
  }

  return (
    <Card
      title="Refund rules"
      description="For each item, the first rule that matches decides. When none matches, or a condition cannot be checked, staff decide."
    >
      {rules.length > 0 && <ol class="rules">{rules.map(renderRule)}</ol>}
      <div class="row">
        <Button icon="plus" onClick={() => rearrange([...rules, { name: "", when: {}, then: "review" }], rules.length)}>
          Add a rule
        </Button>
      </div>
    </Card>
  );
}
