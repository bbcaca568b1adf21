import type { VNode } from "preact";
import type { ReceivedMail } from "../../../schema/api/inbox.ts";
import { formatDateTime } from "../../shared/format.ts";
import { navigate } from "../core/address.ts";
import { api } from "../core/api.ts";
import { useList } from "../core/resource.ts";
import { useSubmission } from "../core/submission.ts";
import { ticketHref } from "../ticket/words.ts";
import { Age } from "../ui/age.tsx";
import { Button } from "../ui/button.tsx";
import { toast } from "../ui/overlays/toast.tsx";
import { Page } from "../ui/page.tsx";
import { PagedCard } from "../ui/paged-card.tsx";
import { Empty, Notice } from "../ui/states.tsx";
import { MailBody } from "./mail-body.tsx";

const EXCERPT_LENGTH = 240;

function SetAsideMail({ mail }: { mail: ReceivedMail }): VNode {
  const { id, from, text, receivedAt, explanation, keptUntil } = mail;
  const { run, busy, error } = useSubmission();
  async function restore(): Promise<void> {
    const { ticketId } = await api("POST", `/v1/mail/${id}/restore`);
    toast("The mail is in the queue");
    navigate(ticketId ? ticketHref(ticketId) : "/console");
  }
  return (
    <li class="stack set-aside">
      <div class="set-aside-head">
        <div class="wrap-anywhere">
          <bdi>{from?.address ?? "Unknown sender"}</bdi>
          <p class="muted small">
            <Age at={receivedAt} />
            {keptUntil && ` · kept until ${formatDateTime(keptUntil)}`}
          </p>
        </div>
        <Button busy={busy.value} onClick={() => run(restore)}>
          Restore
        </Button>
      </div>
      {error.value && <Notice tone="danger">{error.value.message}</Notice>}
      <MailBody mail={mail} text={text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text} />
      <p class="muted small wrap-anywhere">{explanation}</p>
    </li>
  );
}

export function SetAsidePage(): VNode {
  const mails = useList("/v1/mail/set-aside", { live: true, everyMs: 10_000 });
  const empty = (
    <Empty icon="mail" title="No mail is set aside">
      <p>Bounces, auto-replies and list mail get no answer and make no ticket. They wait here for 30 days.</p>
    </Empty>
  );
  return (
    <Page title="Set-aside mail">
      <PagedCard list={mails} empty={empty}>
        {(items) => (
          <>
            <p class="muted">
              These got no answer and made no ticket. If a customer wrote one, restore it, and it goes to the queue.
            </p>
            <ul class="stack divided" aria-label="Set-aside mail">
              {items.map((mail) => (
                <SetAsideMail key={mail.id} mail={mail} />
              ))}
            </ul>
          </>
        )}
      </PagedCard>
    </Page>
  );
}
