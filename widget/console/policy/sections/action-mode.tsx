import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { ActionMode } from "../../../../server/actions/trait-record.ts";
import { modeOf, TRAITS, toolOf } from "../../../../server/actions/traits.ts";
import { humanize } from "../../core/words.ts";
import { Button } from "../../ui/button.tsx";
import { RadioField } from "../../ui/fields.tsx";
import { Notice } from "../../ui/states.tsx";
import type { Draft, SectionProps } from "../draft.ts";
import { holdersOf, type SettableKind, suitedTo } from "../offering.ts";
import { ACTION_MODES, allOf } from "../words/values.ts";

interface ActionModeProps extends SectionProps {
  kind: SettableKind;
  isUnsupported: boolean;
  /** What else changes in the draft, in the same step. */
  alsoChange?: (draft: Draft, mode: ActionMode) => void;
}

const specialistsText = (ids: string[]): string =>
  `${allOf(ids.map(humanize))} ${ids.length > 1 ? "specialists" : "specialist"}`;

/** An action's mode. Turning it on hands out its tool, if no specialist has it. */
export function ActionModeField({ kind, isUnsupported, alsoChange, draft, edit }: ActionModeProps): VNode {
  const given = useSignal<string[]>([]);
  const tool = toolOf(kind);
  const { words, byHand } = TRAITS[kind];
  const mode = modeOf(draft, kind);
  const isHeld = holdersOf(draft, kind).length > 0;
  const suited = suitedTo(draft, kind).map(({ id }) => id);

  function change(picked: ActionMode): void {
    edit((next) => {
      next.actions[kind] = picked;
      alsoChange?.(next, picked);
      if (picked === "off") {
        for (const one of next.specialists.filter(({ id }) => given.value.includes(id))) {
          one.tools = one.tools.filter((name) => name !== tool);
        }
        given.value = [];
      } else if (!isHeld) {
        for (const { tools } of suitedTo(next, kind)) tools.push(tool);
        given.value = suited;
      }
    });
  }

  return (
    <div class="stack action-mode">
      <RadioField
        name={`actions.${kind}`}
        label={words.setting ?? ""}
        options={ACTION_MODES}
        value={mode}
        onChange={change}
      />
      {given.value.length > 0 && isHeld && (
        <Notice tone="info">
          <p>
            Your draft gives the tool “{words.tool}” to the {specialistsText(given.value)}, so that it can be offered.
          </p>
        </Notice>
      )}
      {mode !== "off" && !isHeld && (
        <Notice tone="warning">
          <p>
            No specialist has the tool “{words.tool}”, so Claude cannot propose this.
            {suited.length === 0 && " Under Specialists, give one that tool and “Look up an order”."}
          </p>
          {suited.length > 0 && <Button onClick={() => change(mode)}>Give it to the {specialistsText(suited)}</Button>}
        </Notice>
      )}
      {isUnsupported && (
        <p class={mode === "off" ? "field-hint" : "action-unsupported"}>
          None of your order sources can carry this out, so{" "}
          {byHand ? "your staff do it by hand" : "no customer is offered it"}.
        </p>
      )}
    </div>
  );
}
