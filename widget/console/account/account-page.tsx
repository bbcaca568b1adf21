import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { api } from "../core/api.ts";
import { currentStaff } from "../core/session.ts";
import { describeLimit, ROLES } from "../team/rights.ts";
import { bind, TextField } from "../ui/fields.tsx";
import { Form, FormError, SubmitButton } from "../ui/form.tsx";
import { toast } from "../ui/overlays/toast.tsx";
import { Card, Page } from "../ui/page.tsx";
import { AlertsCard } from "./alerts-card.tsx";
import { TokensCard } from "./tokens-card.tsx";

function PasswordCard(): VNode {
  const values = useSignal({ current: "", password: "" });
  async function change(): Promise<void> {
    await api("POST", "/v1/account/password", values.value);
    values.value = { current: "", password: "" };
    toast("Password changed");
  }
  return (
    <Card title="Password" description="Changing it signs you out everywhere else.">
      <Form onSubmit={change}>
        <div class="columns">
          <TextField
            {...bind(values, "current")}
            label="Current password"
            type="password"
            autocomplete="current-password"
          />
          <TextField
            {...bind(values, "password")}
            label="New password"
            hint="At least 12 characters."
            type="password"
            autocomplete="new-password"
            required
          />
        </div>
        <FormError />
        <div>
          <SubmitButton>Change password</SubmitButton>
        </div>
      </Form>
    </Card>
  );
}

export function AccountPage(): VNode {
  const me = currentStaff();
  return (
    <Page title="Account">
      {me && (
        <Card title={me.name}>
          <dl class="columns">
            {Object.entries({ Email: me.email, Role: ROLES[me.role], "Approval limit": describeLimit(me) }).map(
              ([term, value]) => (
                <div key={term}>
                  <dt class="muted small">{term}</dt>
                  <dd>{value}</dd>
                </div>
              ),
            )}
          </dl>
        </Card>
      )}
      <AlertsCard />
      <PasswordCard />
      <TokensCard />
    </Page>
  );
}
