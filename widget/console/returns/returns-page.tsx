import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { formatMoney } from "../../../schema/currency.ts";
import type { LedgerEntry, ReturnState } from "../../../schema/ledger.ts";
import { api } from "../core/api.ts";
import { useList } from "../core/resource.ts";
import { useSubmission } from "../core/submission.ts";
import { Age } from "../ui/age.tsx";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog, SubmitActions } from "../ui/dialog.tsx";
import { Form, FormError } from "../ui/form.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { type Column, Table } from "../ui/table.tsx";

const STATES: Record<ReturnState, { text: string; tone: Tone }> = {
  open: { text: "Open", tone: "info" },
  received: { text: "Refund due", tone: "warning" },
  refunded: { text: "Refunded", tone: "success" },
  cancelled: { text: "Cancelled", tone: "neutral" },
};

const DECLINED = { text: "Refund declined", tone: "neutral" } as const;

interface Step {
  entry: LedgerEntry;
  verb: "receive" | "cancel";
}

function itemsOf({ lines }: LedgerEntry): string {
  return lines.map(({ name, quantity }) => `${quantity} × ${name}`).join(", ");
}

function worth({ amount }: LedgerEntry): string {
  return amount ? formatMoney(amount) : "nothing";
}

export function StepDialog({ entry, verb, onClose }: Step & { onClose: () => void }): VNode {
  const submission = useSubmission();
  const receiving = verb === "receive";
  return (
    <Dialog title={`Return on order #${entry.orderId}`} onClose={onClose}>
      <Form submission={submission} onSubmit={() => api("POST", `/v1/returns/${entry.id}/${verb}`).then(onClose)}>
        <p dir="auto">{itemsOf(entry)}</p>
        <p class="muted">
          {receiving
            ? `Handrail refunds ${worth(entry)}, or opens a ticket if the refund needs approval or is over your limit.`
            : "The customer is told by mail, and can ask about these items again. Close the return in your order system too."}
        </p>
        <FormError />
        <SubmitActions onCancel={onClose} cancel="Back">
          {receiving ? "The items have arrived" : "Cancel the return"}
        </SubmitActions>
      </Form>
    </Dialog>
  );
}

export function ReturnsPage(): VNode {
  const returns = useList<LedgerEntry>("/v1/returns", { live: true });
  const step = useSignal<Step | null>(null);
  const show = (next: Step | null) => (): void => {
    step.value = next;
  };
  const columns: Column<LedgerEntry>[] = [
    {
      header: "Order",
      cell: ({ orderId, customerEmail }) => (
        <>
          #{orderId}
          <p class="muted small">{customerEmail}</p>
        </>
      ),
    },
    { header: "Items", cell: itemsOf },
    { header: "Refund", numeric: true, cell: worth },
    { header: "Started", cell: ({ createdAt }) => <Age at={createdAt} /> },
    {
      header: "Status",
      cell: ({ returnState, receivedAt }) => {
        const state = returnState === "cancelled" && receivedAt ? DECLINED : returnState && STATES[returnState];
        return state && <Badge tone={state.tone}>{state.text}</Badge>;
      },
    },
    {
      header: "Actions",
      hideHeader: true,
      cell: (entry) =>
        entry.returnState === "received" ? (
          <a href={`/console?view=all&q=${encodeURIComponent(entry.orderId)}`}>Find its ticket</a>
        ) : (
          entry.returnState === "open" && (
            <div class="row">
              <Button onClick={show({ entry, verb: "receive" })}>Mark received</Button>
              <Button variant="quiet" onClick={show({ entry, verb: "cancel" })}>
                Cancel
              </Button>
            </div>
          )
        ),
    },
  ];
  return (
    <Page title="Returns">
      <Loaded resource={returns}>
        {({ items, next }) =>
          items.length === 0 ? (
            <Empty icon="handBack" title="No returns yet">
              <p>A return appears here once a customer has started it.</p>
            </Empty>
          ) : (
            <div class="card stack">
              <Table label="Returns" columns={columns} rows={items} rowKey={({ id }) => id} />
              {next && <Button onClick={returns.showMore}>Show more</Button>}
            </div>
          )
        }
      </Loaded>
      {step.value && <StepDialog {...step.value} onClose={show(null)} />}
    </Page>
  );
}
