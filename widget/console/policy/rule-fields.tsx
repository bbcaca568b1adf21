import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Outcome } from "../../../schema/decision.ts";
import type { OrderStatus } from "../../../schema/order.ts";
import { REASONS } from "../core/words.ts";
import { CheckboxesField, RadioField, TextArea, TextField } from "../ui/fields.tsx";
import type { DraftRule } from "./draft.ts";
import { RuleBounds } from "./rule-bounds.tsx";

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

function splitList(text: string): string[] {
  return text
    .split(",")
    .map((tag) => tag.trim())
    .filter(Boolean);
}

/** A condition with nothing picked is absent, and so matches anything. */
function unlessEmpty<Value>(values: Value[]): Value[] | undefined {
  return values.length > 0 ? values : undefined;
}

interface ListFieldProps {
  name: string;
  label: string;
  placeholder: string;
  hint: string;
  items: string[] | undefined;
  onChange: (items: string[] | undefined) => void;
}

function ListField({ items = [], onChange, ...field }: ListFieldProps): VNode {
  // What was typed keeps its trailing comma, for as long as it still spells the items.
  const typed = useSignal("");
  function change(text: string): void {
    typed.value = text;
    onChange(unlessEmpty(splitList(text)));
  }
  const value = splitList(typed.value).join() === items.join() ? typed.value : items.join(", ");
  return <TextField {...field} value={value} onChange={change} />;
}

export function RuleFields({
  path,
  rule,
  currencies,
  onChange,
}: {
  path: string;
  rule: DraftRule;
  currencies: string[];
  onChange: (rule: DraftRule) => void;
}): VNode {
  const { reasons = [], statuses = [] } = rule.when;
  const setWhen = (when: DraftRule["when"]): void => onChange({ ...rule, when: { ...rule.when, ...when } });

  return (
    <div class="stack rule-fields">
      <div class="columns">
        <TextField
          name={`${path}.name`}
          label="Name"
          value={rule.name}
          onChange={(name) => onChange({ ...rule, name })}
        />
        <ListField
          name={`${path}.when.tags`}
          label="Item tags"
          placeholder="Any item"
          hint="Separate tags with commas."
          items={rule.when.tags}
          onChange={(tags) => setWhen({ tags })}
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
      <ListField
        name={`${path}.when.countries`}
        label="Delivery countries"
        placeholder="Any country"
        hint="Two-letter codes with commas, such as US, CA."
        items={rule.when.countries}
        onChange={(countries) => setWhen({ countries })}
      />
      <RuleBounds path={path} rule={rule} currencies={currencies} onChange={onChange} />
      <RadioField
        name={`${path}.then`}
        label="Outcome"
        options={OUTCOMES}
        value={rule.then}
        onChange={(then) => onChange({ ...rule, then })}
      />
      <CheckboxesField
        name={`${path}.requirePhoto`}
        label="Evidence"
        options={{ photo: "Without a photo, staff decide" }}
        value={rule.requirePhoto ? ["photo"] : []}
        onChange={(picked) => onChange({ ...rule, requirePhoto: picked.length > 0 || undefined })}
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
