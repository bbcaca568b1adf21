import type { ComponentChildren, VNode } from "preact";
import type { Attempt, Evidence } from "../../../schema/domain/handoff-fields.ts";
import { ownActionIds } from "../../../schema/domain/own-actions/tool-name.ts";
import type { Ticket } from "../../../schema/domain/ticket.ts";
import { amountWords } from "../../../schema/domain/ticket-amount.ts";
import { BUILT_IN_KINDS, TRAITS, toolOf } from "../../../server/actions/traits.ts";
import { formatDateTime } from "../../shared/format.ts";
import { humanize } from "../core/words.ts";
import { SenderFact } from "../mail/marks.tsx";
import { Badge } from "../ui/badge.tsx";
import { Icon } from "../ui/icon.tsx";
import { Jump } from "./jump.tsx";
import { AdminLink } from "./orders/admin-link.tsx";
import { Photo } from "./photo.tsx";
import { isDecided, reasonName } from "./words.ts";
import "./handoff-card.css";

const VERIFIED_BY = {
  code: "Verified by mailed code",
  identity_token: "Verified by shop sign-in",
  dmarc: "Verified by DMARC",
  mail_link: "Verified by mailed link",
};

const EVIDENCE_KINDS: Record<Evidence["kind"], string> = {
  message: "Said",
  photo: "Photo",
  order: "Order",
  shipment: "Parcel",
  decision: "Policy",
  ledger: "Ledger",
  conflict: "Conflict",
};

const DECIDING_TOOLS = ["quote_refund", ...BUILT_IN_KINDS.map(toolOf)];

/** "Process refund" beside a tick would read as money paid, when it only made a proposal. */
function toolLabel(name: string): string {
  const [actionId] = ownActionIds([name]);
  if (actionId) return `Propose “${humanize(actionId)}”`;
  const paying = BUILT_IN_KINDS.map((kind) => TRAITS[kind]).find(({ tool, pays }) => tool === name && pays === "exact");
  return paying?.words.tool ?? (name === "lookup_order" ? "Look up order" : humanize(name));
}

/** Instants in what code wrote are put in the reader's time zone. A customer's words stay as they are. */
function evidenceText({ kind, text }: Evidence): string {
  return kind === "message" ? text : text.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (instant) => formatDateTime(instant));
}

function stepOf(...tools: string[]): string {
  return tools.map((tool) => `[data-tool="${CSS.escape(tool)}"]`).join();
}

/** Where on the page a piece of evidence stands, best place first. */
function placesOf({ kind, ref }: Evidence): string[] {
  const id = CSS.escape(ref ?? "");
  if (kind === "message") return [`[data-message="${id}"]`];
  if (kind === "ledger") return [`[data-entry="${id}"]`, "[data-order]"];
  return [kind === "decision" ? stepOf(...DECIDING_TOOLS) : stepOf("lookup_order", "track_shipment"), "[data-order]"];
}

function withoutRepeats(attempts: Attempt[]): Attempt[] {
  return attempts.filter((attempt, index) => JSON.stringify(attempt) !== JSON.stringify(attempts[index - 1]));
}

function CustomerFact({ ticket: { handoff, contactEmail, mail } }: { ticket: Ticket }): VNode {
  const { customer, customerId, identityCheck } = handoff;
  return (
    <div>
      <dt>Customer id</dt>
      <dd class="fact-value">{customerId ?? "None"}</dd>
      {customer && <dd class="muted small">{customer.email}</dd>}
      <dd>
        {customer ? (
          <Badge tone="success" icon="shield">
            {VERIFIED_BY[customer.verifiedBy]}
          </Badge>
        ) : (
          <Badge tone="warning" icon="alert">
            Not verified
          </Badge>
        )}
      </dd>
      {contactEmail && contactEmail !== mail?.address && (
        <dd class="muted small wrap-anywhere">
          <p>Left for replies, and not proved to be theirs:</p>
          <bdi class="contact-address">{contactEmail}</bdi>
        </dd>
      )}
      {identityCheck && (
        <dd class="muted small" dir="auto">
          {identityCheck.staffName} checked that this is {identityCheck.email}: {identityCheck.note}
        </dd>
      )}
    </div>
  );
}

function AmountFact({ ticket }: { ticket: Ticket }): VNode {
  const words = amountWords(ticket.handoff, isDecided(ticket));
  return (
    <div>
      <dt>Amount</dt>
      <dd class={words ? "fact-amount" : "muted"}>{words?.figure ?? "None"}</dd>
      {words?.meaning && <dd class="small">{words.meaning}</dd>}
      {words?.shipping && <dd class="muted small">{words.shipping}</dd>}
      {words && ticket.handoff.amountIs === "order_value" && <dd class="muted small">not a sum that was asked for</dd>}
    </div>
  );
}

function AttemptItem({ attempt: { tool, orderId, outcome, detail } }: { attempt: Attempt }): VNode {
  const worked = outcome === "ok";
  return (
    <li class="attempt" data-tone={worked ? "success" : "warning"}>
      <Icon name={worked ? "check" : "alert"} size={14} />
      <span>
        {toolLabel(tool)}
        {orderId && ` #${orderId}`}
        {!worked && `: ${humanize(outcome).toLowerCase()}`}
        {detail && <span class="muted"> · {detail}</span>}
      </span>
    </li>
  );
}

function Findings({ title, children }: { title: string; children: VNode[] }): VNode | null {
  if (children.length === 0) return null;
  return (
    <div class="findings">
      <h2 class="eyebrow">{title}</h2>
      <ul class="small">{children}</ul>
    </div>
  );
}

/** All that staff need in order to decide, in reading order. `children` is the recommended action. */
export function HandoffCard({
  ticket,
  orderUrl,
  children,
}: {
  ticket: Ticket;
  orderUrl: string | null;
  children: ComponentChildren;
}): VNode {
  const { handoff, conversationId } = ticket;
  const { orderId, order, evidence, attempted, openConcerns } = handoff;
  return (
    <section class="card stack handoff" aria-label="Handoff">
      <dl class="facts">
        <CustomerFact ticket={ticket} />
        <div>
          <dt>Reason</dt>
          <dd class="fact-value">{reasonName(ticket)}</dd>
          <dd class="muted small">
            {orderId ? `Order #${orderId}${order ? ` · ${order.source}` : ""}` : "No order attached"}
          </dd>
          {handoff.chargeback && (
            <dd>
              <Badge tone="danger">Chargeback threatened</Badge>
            </dd>
          )}
          {handoff.otherChats?.map((id) => (
            <dd key={id} class="small">
              <a href={`/console/chats/${encodeURIComponent(id)}`}>Also raised in another chat</a>
            </dd>
          ))}
          {orderUrl && orderId && (
            <dd class="small">
              <AdminLink url={orderUrl} number={orderId} />
            </dd>
          )}
        </div>
        <AmountFact ticket={ticket} />
      </dl>
      <SenderFact ticket={ticket} />
      <div>
        <h2 class="eyebrow">Root cause</h2>
        <p class="root-cause" dir="auto">
          {handoff.rootCause}
        </p>
      </div>
      {children}
      <Findings title={ticket.status === "resolved" ? "Also asked about" : "Still open"}>
        {openConcerns.map((concern, index) => (
          <li key={index} dir="auto">
            {concern}
          </li>
        ))}
      </Findings>
      <Findings title="Evidence">
        {evidence.map((item, index) => (
          <li key={index} class="evidence">
            <Badge tone={item.kind === "conflict" ? "danger" : "neutral"}>{EVIDENCE_KINDS[item.kind]}</Badge>
            {item.kind === "photo" && item.ref ? (
              <div>
                <Photo conversationId={item.conversationId ?? conversationId} photoId={item.ref} />
                <p class="muted">{item.text}</p>
              </div>
            ) : (
              <Jump to={placesOf(item)}>{evidenceText(item)}</Jump>
            )}
          </li>
        ))}
      </Findings>
      <Findings title="Already tried">
        {withoutRepeats(attempted).map((attempt, index) => (
          <AttemptItem key={index} attempt={attempt} />
        ))}
      </Findings>
    </section>
  );
}
