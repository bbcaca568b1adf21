import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Outcome } from "../../../schema/decision.ts";
import type { OrderStatus } from "../../../schema/order.ts";
import type { RefundRule } from "../../../schema/policy.ts";
import { REASONS } from "../core/words.ts";
import { CheckboxesField, RadioField, TextArea, TextField } from "../ui/fields.tsx";

export const OUTCOMES: Record<Outcome, string> = {
  refund: "Refund",
  return_first: "Return first",
  review: "Staff decide",
  deny: "Refuse",
};

const STATUSES: Record<OrderStatus, string> = {
  unpaid: "Unpaid",
  paid: "Paid",
  processing: "Processing",
  shipped: "Shipped",
  delivered: "Delivered",
  cancelled: "Cancelled",
  returned: "Returned",
  refunded: "Refunded",
  unknown: "Unknown",
};

function splitTags(text: string): string[] {
  return text
    .split(",")
    .map((tag) => tag.trim())
    .filter(Boolean);
}

/** A condition with nothing picked is absent, and so matches anything. */
function unlessEmpty<Value>(values: Value[]): Value[] | undefined {
  return values.length > 0 ? values : undefined;
}

export function RuleFields({
  path,
  rule,
  onChange,
}: {
  path: string;
  rule: RefundRule;
  onChange: (rule: RefundRule) => void;
}): VNode {
  const { reasons = [], statuses = [], tags = [] } = rule.when;
  // What was typed keeps its trailing comma, for as long as it still spells the rule's tags.
  const typedTags = useSignal("");
  const tagsText = splitTags(typedTags.value).join() === tags.join() ? typedTags.value : tags.join(", ");
  const setWhen = (when: RefundRule["when"]): void => onChange({ ...rule, when: { ...rule.when, ...when } });

  function setTags(text: string): void {
    typedTags.value = text;
    setWhen({ tags: unlessEmpty(splitTags(text)) });
  }
  return (
    <div class="stack rule-fields">
      <div class="columns">
        <TextField
          name={`${path}.name`}
          label="Name"
          value={rule.name}
          onChange={(name) => onChange({ ...rule, name })}
        />
        <TextField
          name={`${path}.when.tags`}
          label="Item tags"
          placeholder="Any item"
          hint="Separate tags with commas."
          value={tagsText}
          onChange={setTags}
        />
      </div>
      <CheckboxesField
        name={`${path}.when.reasons`}
        label="Reasons (none ticked means any)"
        options={REASONS}
        value={reasons}
        onChange={(picked) => setWhen({ reasons: unlessEmpty(picked) })}
      />
      <CheckboxesField
        name={`${path}.when.statuses`}
        label="Order statuses (none ticked means any)"
        options={STATUSES}
        value={statuses}
        onChange={(picked) => setWhen({ statuses: unlessEmpty(picked) })}
      />
      <RadioField
        name={`${path}.then`}
        label="Outcome"
        options={OUTCOMES}
        value={rule.then}
        onChange={(then) => onChange({ ...rule, then })}
      />
      <TextArea
        name={`${path}.explanation`}
        label="What the customer is told"
        placeholder="Handrail's own wording"
        value={rule.explanation ?? ""}
        onChange={(text) => onChange({ ...rule, explanation: text || undefined })}
      />
    </div>
  );
}
