import type { VNode } from "preact";
import type { Specialist } from "../../../../schema/domain/policy.ts";
import type { ActionToolName, ImpliedToolName, ToolName } from "../../../../schema/domain/tool-names.ts";
import { BUILT_IN_KINDS, TRAITS } from "../../../../server/actions/traits.ts";
import { useResource } from "../../core/resource.ts";
import { humanize, plural } from "../../core/words.ts";
import { Badge } from "../../ui/badge.tsx";
import { CheckboxesField, SelectField, TextArea, TextField } from "../../ui/fields.tsx";
import { Card } from "../../ui/page.tsx";
import type { SectionProps } from "../draft.ts";
import { ItemList } from "../item-list.tsx";
import { setting } from "../setting.ts";
import { LineListField } from "../typed-fields.tsx";

const ACTIONS = BUILT_IN_KINDS.map((kind) => TRAITS[kind]);

const TOOLS: Record<Exclude<ToolName, ActionToolName | ImpliedToolName>, string> = {
  get_customer: "Identify the customer",
  list_orders: "List orders",
  lookup_order: "Look up an order",
  track_shipment: "Track a parcel",
  quote_refund: "Quote a refund",
  ...Object.fromEntries(ACTIONS.flatMap(({ tool, words }) => (tool ? [[tool, words.tool]] : []))),
  search_products: "Search products",
  search_knowledge: "Search help articles",
  transfer_to_specialist: "Pass to another specialist",
  escalate_to_human: "Hand over to a person",
};

const EFFORTS = { low: "Low: quickest and cheapest", medium: "Medium", high: "High: slowest and dearest" };

function SpecialistFields({ index, ...section }: SectionProps & { index: number }): VNode {
  const configured = useResource("/v1/policy/tools").data.value?.names;
  const held = section.draft.specialists[index]?.tools ?? [];
  // A tool that has gone is listed while it is held, so that it can be unticked.
  const outside = [...(configured ?? []), ...held]
    .filter((name) => !Object.hasOwn(TOOLS, name))
    .map((name) => [name, configured?.includes(name) === false ? `${name} (not configured)` : name]);
  const tools: Record<string, string> = { ...TOOLS, ...Object.fromEntries(outside) };
  return (
    <>
      <TextField
        {...setting(section, `specialists.${index}.id`)}
        label="Name"
        hint="Lower-case letters, digits and underscores, such as gift_cards."
      />
      <TextArea
        {...setting(section, `specialists.${index}.description`)}
        label="What it handles"
        hint="Say what it does not handle, too. Requests are routed by this."
      />
      <LineListField
        {...setting(section, `specialists.${index}.examples`)}
        label="Example requests"
        hint="One a line, in a customer's words."
      />
      <TextArea
        {...setting(section, `specialists.${index}.prompt`)}
        label="Instructions"
        hint="Its goals, and what a good answer looks like."
      />
      <CheckboxesField {...setting(section, `specialists.${index}.tools`)} label="Tools" options={tools} />
      <div class="columns">
        <TextField {...setting(section, `specialists.${index}.model`)} label="Model" />
        <SelectField {...setting(section, `specialists.${index}.effort`)} label="Effort" options={EFFORTS} />
      </div>
    </>
  );
}

export function SpecialistsSection(section: SectionProps): VNode {
  const blank: Specialist = {
    id: "",
    description: "",
    examples: [],
    prompt: "",
    tools: ["search_knowledge", "transfer_to_specialist", "escalate_to_human"],
    model: section.draft.specialists[0]?.model ?? "",
    effort: "low",
  };
  return (
    <Card
      title="Specialists"
      description="Each request goes to the specialist that fits it. No instruction or tool lets one skip verification, reach another customer's order or act without Confirm."
    >
      <ItemList
        {...setting(section, "specialists")}
        keepOne
        addLabel="Add a specialist"
        blank={blank}
        title={({ id }) => humanize(id) || "Unnamed specialist"}
        badge={({ tools }) => <Badge tone="neutral">{plural(tools.length, "tool")}</Badge>}
        summary={({ description }) => description}
        fields={(_, index) => <SpecialistFields {...section} index={index} />}
      />
    </Card>
  );
}
