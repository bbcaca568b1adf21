import type { VNode } from "preact";
import { SelectField, TextField } from "../ui/fields.tsx";
import { Card } from "../ui/page.tsx";
import { type SectionProps, typedCount } from "./draft.ts";

const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

export function WindowSection({ draft, edit }: SectionProps): VNode {
  // The browser's list can lack the policy's own spelling, such as Asia/Kolkata.
  const zones = Object.fromEntries([...ZONES, draft.timezone].map((zone) => [zone, zone.replaceAll("_", " ")]));
  return (
    <Card
      title="Refund window"
      description="After it, a damaged or wrong item goes to staff and anything else is refused."
    >
      <div class="columns">
        <TextField
          name="refunds.windowDays"
          label="Days after delivery"
          hint="Leave it empty for no window."
          inputMode="numeric"
          value={String(draft.refunds.windowDays ?? "")}
          onChange={(text) =>
            edit((next) => {
              next.refunds.windowDays = text.trim() ? typedCount(text) : null;
            })
          }
        />
        <SelectField
          name="timezone"
          label="The shop's time zone"
          hint="Days are counted by this clock."
          options={zones}
          value={draft.timezone}
          onChange={(zone) =>
            edit((next) => {
              next.timezone = zone;
            })
          }
        />
      </div>
    </Card>
  );
}
