import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { bindQuery, queryValue } from "../core/address.ts";
import { TICKET_KINDS } from "../ticket/words.ts";
import { SelectField } from "../ui/fields.tsx";

const TYPING_PAUSE_MS = 250;
const PRIORITIES = { "": "Any priority", urgent: "Urgent", high: "High", normal: "Normal", low: "Low" };

export function Filters(): VNode {
  const { value: searched, onChange: search } = bindQuery("q");
  const typed = useSignal(searched);
  useEffect(() => {
    typed.value = searched;
  }, [searched]);
  useEffect(() => {
    const timer = setTimeout(() => typed.value !== queryValue("q") && search(typed.value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed.value]);

  return (
    <search class="queue-filters">
      <input
        class="control"
        type="search"
        aria-label="Search tickets"
        placeholder="Search names, addresses, orders, notes"
        maxLength={200}
        value={typed.value}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
        }}
      />
      <SelectField<string> {...bindQuery("priority")} hideLabel label="Filter by priority" options={PRIORITIES} />
      <SelectField<string>
        {...bindQuery("reason")}
        hideLabel
        label="Filter by handoff"
        options={{ "": "Any reason", ...TICKET_KINDS }}
      />
    </search>
  );
}
