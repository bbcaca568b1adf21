import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Grant, Role } from "../../../schema/api/staff.ts";
import type { ApiToken } from "../../../server/shop/staff/schemas.ts";
import { api } from "../core/api.ts";
import { useList } from "../core/resource.ts";
import { grantableRoles, ROLES } from "../team/rights.ts";
import { Age } from "../ui/age.tsx";
import { Button } from "../ui/button.tsx";
import { bind, CheckboxesField, RadioField, SelectField, TextField } from "../ui/fields.tsx";
import { Form, FormError, SubmitButton } from "../ui/form.tsx";
import { FormDialog } from "../ui/overlays/form-dialog.tsx";
import { SecretDialog } from "../ui/overlays/secret-dialog.tsx";
import { Card } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { type Column, Table } from "../ui/table.tsx";

const USES = { limited: "An AI assistant, through MCP", full: "A script, with all rights of its role" };
const GRANTS: Record<Grant, string> = { reply: "Reply to customers", pay: "Approve and pay" };

interface Typed {
  name: string;
  role: Role;
  use: keyof typeof USES;
  grants: Grant[];
}

const BLANK: Typed = { name: "", role: "agent", use: "limited", grants: [] };

function rightsOf({ grants }: ApiToken): string {
  return grants ? ["Read", "note", ...grants].join(", ") : "All rights";
}

export function TokensCard(): VNode {
  const tokens = useList("/v1/tokens");
  const values = useSignal(BLANK);
  const [issued, setIssued] = useState<string | null>(null);
  const [revoking, setRevoking] = useState<ApiToken | null>(null);
  async function create(): Promise<void> {
    const { use, grants, ...named } = values.value;
    setIssued((await api("POST", "/v1/tokens", use === "limited" ? { ...named, grants } : named)).token);
    values.value = BLANK;
  }
  const columns: Column<ApiToken>[] = [
    {
      header: "Token",
      cell: (token) => (
        <>
          <bdi>{token.name}</bdi>
          <p class="muted small">
            {token.maker.name} · {ROLES[token.role]} · {rightsOf(token)}
          </p>
        </>
      ),
    },
    { header: "Last used", numeric: true, cell: ({ lastUsedAt }) => (lastUsedAt ? <Age at={lastUsedAt} /> : "Never") },
    {
      header: "Actions",
      hideHeader: true,
      numeric: true,
      cell: (token) => (
        <Button label={`Revoke ${token.name}`} onClick={() => setRevoking(token)}>
          Revoke
        </Button>
      ),
    },
  ];
  return (
    <Card title="API tokens" description="Whatever holds a token acts as its maker, within their approval limit.">
      <Loaded resource={tokens}>
        {({ items }) =>
          items.length === 0 ? (
            <p class="muted">No tokens yet.</p>
          ) : (
            <Table label="API tokens" columns={columns} rows={items} rowKey={({ id }) => id} />
          )
        }
      </Loaded>
      <Form onSubmit={create}>
        <div class="columns">
          <TextField {...bind(values, "name")} label="Token name" placeholder="Nightly export" required />
          <SelectField {...bind(values, "role")} label="Role" options={grantableRoles()} />
        </div>
        <RadioField {...bind(values, "use")} label="What it is for" options={USES} />
        {values.value.use === "limited" && (
          <CheckboxesField
            {...bind(values, "grants")}
            label="It can read and add notes, and may also"
            hint="An assistant reads what customers write, and can be misled by it. Grant only what it needs."
            options={GRANTS}
          />
        )}
        <FormError />
        <div>
          <SubmitButton icon="plus">Make a token</SubmitButton>
        </div>
      </Form>
      {issued && (
        <SecretDialog title="Your new token" secret={issued} onClose={() => setIssued(null)}>
          Copy it now, because it is not shown again. Send it as a bearer token. The MCP server is at{" "}
          <code>{location.href.replace(/\/console\b.*/, "/mcp")}</code>.
        </SecretDialog>
      )}
      {revoking && (
        <FormDialog
          title={`Revoke ${revoking.name}?`}
          confirm="Revoke"
          destructive
          onSubmit={() => api("DELETE", `/v1/tokens/${revoking.id}`)}
          onClose={() => setRevoking(null)}
        >
          <p>Whatever uses this token stops working at once. This cannot be undone.</p>
        </FormDialog>
      )}
    </Card>
  );
}
