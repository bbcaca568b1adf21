import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { ownToolName } from "../../../../schema/domain/own-actions/tool-name.ts";
import { modeOf } from "../../../../server/actions/traits.ts";
import type { DeclaredAction } from "../../../../server/shop/policy/schemas.ts";
import { useResource } from "../../core/resource.ts";
import { humanize } from "../../core/words.ts";
import { RadioField, SelectField, TextField } from "../../ui/fields.tsx";
import { Card } from "../../ui/page.tsx";
import { Notice } from "../../ui/states.tsx";
import type { SectionProps } from "../draft.ts";
import { CountField } from "../typed-fields.tsx";
import { ACTION_MODES } from "../words/values.ts";

const MOST_SHOWN = 10;
const USUAL_DAYS = 30;

function OwnActionFields({ action, draft, edit }: SectionProps & { action: DeclaredAction }): VNode {
  const { id, title, description, movesMoney, maxPerCustomer: declared } = action;
  const tool = ownToolName(id);
  const mode = modeOf(draft, "custom", id);
  const holders = draft.specialists.filter(({ tools }) => tools.includes(tool)).map((specialist) => specialist.id);
  const cap = draft.maxPerCustomer[id];

  function giveTo(picked: string): void {
    edit(({ specialists }) => {
      for (const specialist of specialists) {
        specialist.tools = [
          ...specialist.tools.filter((name) => name !== tool),
          ...(specialist.id === picked ? [tool] : []),
        ];
      }
    });
  }

  function changeCap(count: number | string | null, days: number | string | null): void {
    edit(({ maxPerCustomer }) => {
      if (count === null) delete maxPerCustomer[id];
      else maxPerCustomer[id] = { count, days: days ?? "" };
    });
  }

  return (
    <div class="stack action-mode">
      <RadioField
        name={`actions.${id}`}
        label={title}
        hint={description + (movesMoney ? " It moves money, so your limits count it." : "")}
        options={ACTION_MODES}
        value={mode}
        onChange={(picked) =>
          edit(({ actions }) => {
            actions[id] = picked;
          })
        }
      />
      <div class="columns">
        <SelectField
          name={`holder.${id}`}
          label="Offered by"
          options={{
            "": "No specialist",
            ...Object.fromEntries(draft.specialists.map((specialist) => [specialist.id, humanize(specialist.id)])),
            ...(holders.length > 1 && { [holders.join()]: holders.map(humanize).join(", ") }),
          }}
          value={holders.join()}
          onChange={giveTo}
        />
        <CountField
          name={`maxPerCustomer.${id}.count`}
          label="Times for one customer"
          placeholder={
            declared ? `${declared.count} in ${declared.days} days` : movesMoney ? "Once an order" : "No limit"
          }
          hint="Any more go to your staff."
          value={cap?.count ?? null}
          onChange={(count) => changeCap(count, cap?.days ?? declared?.days ?? USUAL_DAYS)}
        />
        {cap && (
          <CountField
            name={`maxPerCustomer.${id}.days`}
            label="Within how many days"
            value={cap.days}
            onChange={(days) => changeCap(cap.count, days)}
          />
        )}
      </div>
      {mode !== "off" && holders.length === 0 && (
        <Notice tone="warning">No customer can ask for this until a specialist offers it.</Notice>
      )}
    </div>
  );
}

/** Absent for a shop that has declared none. */
export function OwnActionsSection(section: SectionProps): VNode | null {
  const all = useResource("/v1/policy/tools").data.value?.ownActions ?? [];
  const search = useSignal("");
  if (all.length === 0) return null;
  const found = all.filter(({ id, title }) =>
    `${id} ${title}`.toLowerCase().includes(search.value.trim().toLowerCase()),
  );
  return (
    <Card
      title="Your own actions"
      description="These are declared in your configuration. They get the same checks, card and ledger."
    >
      <div class="stack divided">
        {all.length > MOST_SHOWN && (
          <TextField
            name="ownActionSearch"
            label="Find an action"
            hint={`Showing ${Math.min(found.length, MOST_SHOWN)} of ${all.length}.`}
            value={search.value}
            onChange={(typed) => {
              search.value = typed;
            }}
          />
        )}
        {found.slice(0, MOST_SHOWN).map((action) => (
          <OwnActionFields key={action.id} {...section} action={action} />
        ))}
      </div>
    </Card>
  );
}
