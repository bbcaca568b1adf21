import type { VNode } from "preact";
import { session } from "../../core/session.ts";
import { RadioField, TextField } from "../../ui/fields.tsx";
import { Card } from "../../ui/page.tsx";
import { Notice } from "../../ui/states.tsx";
import type { SectionProps } from "../draft.ts";
import { emptyAsNull, setting } from "../setting.ts";
import { MAIL_MODES } from "../words/values.ts";

const DESCRIPTIONS = {
  answer: "The agent's reply goes out at once, and says that it is automatic.",
  draft: "The agent writes each reply, and a member of staff sends, edits or discards it.",
  staff: "Every mail becomes a ticket, and the agent writes nothing.",
};

export function MailSection(section: SectionProps): VNode {
  const isGuided = session.value.state === "signed_in" && session.value.session.guided;
  return (
    <>
      <Card title="Who answers mail">
        {isGuided && <Notice tone="info">No model is set up, so all mail goes to staff, whatever you choose.</Notice>}
        <RadioField
          {...setting(section, "mail")}
          label="Who answers mail"
          hideLabel
          options={MAIL_MODES}
          descriptions={DESCRIPTIONS}
        />
      </Card>
      <Card title="Sender" description="Customers see this name on every mail.">
        <TextField
          {...emptyAsNull(setting(section, "shopName"))}
          label="Your shop's name"
          hint="Left empty, it is the name that you gave the widget, or else that of the address that mail is sent from."
        />
      </Card>
    </>
  );
}
