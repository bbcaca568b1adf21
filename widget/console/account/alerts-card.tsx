import type { VNode } from "preact";
import { api } from "../core/api.ts";
import { useResource } from "../core/resource.ts";
import { useSubmission } from "../core/submission.ts";
import { CheckboxesField } from "../ui/fields.tsx";
import { Form, FormError } from "../ui/form.tsx";
import { toast } from "../ui/overlays/toast.tsx";
import { Card } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";

export function AlertsCard(): VNode {
  const alerts = useResource("/v1/account/alerts");
  const submission = useSubmission();

  async function save(newTickets: boolean): Promise<void> {
    await api("PUT", "/v1/account/alerts", { newTickets });
    toast(newTickets ? "New tickets will be mailed to you" : "New tickets will no longer be mailed to you");
  }
  return (
    <Card
      title="Alerts"
      description="While the console is closed, hear of a new ticket, of one that comes back, and of mail on your own."
    >
      <Loaded resource={alerts}>
        {({ newTickets, available }) =>
          available ? (
            <Form submission={submission}>
              <CheckboxesField
                name="newTickets"
                label="By mail"
                hideLabel
                options={{ on: "Mail me new tickets" }}
                value={newTickets !== submission.busy.value ? ["on"] : []}
                onChange={(picked) => submission.run(() => save(picked.length > 0))}
              />
              <FormError />
            </Form>
          ) : (
            <p>New tickets can be mailed to you once a live shop has set up mail. The demo sends none.</p>
          )
        }
      </Loaded>
    </Card>
  );
}
