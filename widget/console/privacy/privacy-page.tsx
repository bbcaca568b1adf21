import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Holdings } from "../../../server/shop/privacy/privacy.ts";
import { api } from "../core/api.ts";
import { useResource } from "../core/resource.ts";
import { holdsRole } from "../team/rights.ts";
import { Button } from "../ui/button.tsx";
import { bind, TextField } from "../ui/fields.tsx";
import { Form, FormError, SubmitButton } from "../ui/form.tsx";
import { FormDialog } from "../ui/overlays/form-dialog.tsx";
import { Card, Page } from "../ui/page.tsx";
import { Loaded, Notice } from "../ui/states.tsx";

function pathOf(email: string): `/v1/customers/${string}` {
  return `/v1/customers/${encodeURIComponent(email)}`;
}

function CustomerCard({ email, held, onErased }: { email: string; held: Holdings; onErased: () => void }): VNode {
  const { conversations, tickets, mails, ledgerEntries, obstacle } = held;
  const [asking, setAsking] = useState(false);
  return (
    <Card
      title={email}
      description={`Conversations: ${conversations} · Tickets: ${tickets} · Mails: ${mails} · Ledger entries: ${ledgerEntries}`}
    >
      {obstacle && <Notice tone="warning">This customer cannot be erased yet. {obstacle}</Notice>}
      <div class="row">
        <a class="button" href={`${pathOf(email)}/export.html`} download>
          Download a copy for the customer
        </a>
        <a class="button" href={`${pathOf(email)}/export`} download>
          Export all records
        </a>
        {!obstacle && (
          <Button icon="trash" onClick={() => setAsking(true)}>
            Erase their data
          </Button>
        )}
      </div>
      <p class="muted small">
        The copy is one page in the customer's language, ready to send. All records is a JSON file that also holds every
        mail, staff notes, flags and the agent's traces.
      </p>
      {asking && (
        <FormDialog
          title="Erase this customer's data"
          confirm="Delete"
          destructive
          onSubmit={() => api("POST", `${pathOf(email)}/erase`).then(onErased)}
          onClose={() => setAsking(false)}
        >
          <p>
            The conversations, their replays, mails, photos, tickets and notes of {email} are deleted for good. Refunds
            stay in the ledger under a pseudonym, and still count toward their limits.
          </p>
        </FormDialog>
      )}
    </Card>
  );
}

/** Stays current, so that an obstacle goes once its ticket is resolved. */
function Customer({ email }: { email: string }): VNode {
  const holdings = useResource(`${pathOf(email)}/data`, { live: true, everyMs: 5000 });
  const [isErased, setErased] = useState(false);
  return (
    <Loaded resource={holdings}>
      {(held) => {
        if (held.found || held.obstacle)
          return <CustomerCard email={email} held={held} onErased={() => setErased(true)} />;
        return isErased ? (
          <Notice tone="success">The data of {email} is erased. The ledger keeps its figures under a pseudonym.</Notice>
        ) : (
          <Notice tone="warning">
            Nothing is held under {email}. Check its spelling, and ask for other addresses.
          </Notice>
        );
      }}
    </Loaded>
  );
}

export function PrivacyPage(): VNode {
  const values = useSignal({ email: "" });
  const lookedUp = useSignal<string | null>(null);
  const email = values.value.email.trim();

  async function lookUp(): Promise<void> {
    if (!email) return;
    // A fault in the address then shows at its field.
    await api("GET", `${pathOf(email)}/data`);
    lookedUp.value = email;
  }
  return (
    <Page title="Privacy">
      <Card title="A customer's data" description="For when a customer asks for a copy, or to be forgotten.">
        <Form onSubmit={lookUp}>
          <TextField {...bind(values, "email")} label="Email address" required />
          <FormError />
          <div class="row">
            <SubmitButton variant="primary">Look up</SubmitButton>
          </div>
        </Form>
      </Card>
      {lookedUp.value === email && <Customer key={email} email={email} />}
      {holdsRole("owner") && (
        <Card title="The whole shop" description="Chats, tickets, the ledger, policies and articles, without secrets.">
          <div class="row">
            <a class="button" href="/v1/export" download>
              Export everything
            </a>
          </div>
        </Card>
      )}
    </Page>
  );
}
