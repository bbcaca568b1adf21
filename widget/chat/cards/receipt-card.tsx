import type { JSX } from "preact";
import { formatDateTime, formatMoney } from "../../shared/format.ts";
import { SafeLink } from "../../shared/markdown.tsx";
import { locale, say } from "../texts/say.ts";
import type { EntryOf } from "../transcript.ts";
import { Card, orderTitle, Row } from "./card.tsx";

const LOOKS = {
  succeeded: { icon: "check", tone: "good" },
  pending: { icon: "clock", tone: "waiting" },
  unknown: { icon: "clock", tone: "waiting" },
  failed: { icon: "alert", tone: "bad" },
} as const;

/** Arranged, with its money still to move. The green tick is kept for what is over. */
const ARRANGED = { icon: "parcel" } as const;

export function ReceiptCard({ receipt }: { receipt: EntryOf<"receipt"> }): JSX.Element {
  const { title, amount, total, due, code, next, steps } = receipt.rows;
  return (
    <Card
      {...((due || steps) && receipt.status === "succeeded" ? ARRANGED : LOOKS[receipt.status])}
      title={title}
      label={say("receipt.label", { title })}
      subtitle={(receipt.orderId ? `${orderTitle(receipt.orderId)} · ` : "") + formatDateTime(receipt.at, locale)}
      aside={amount && <bdi class="amount">{formatMoney(amount, locale)}</bdi>}
    >
      {total && <Row {...total} total={!due} />}
      {steps && (
        <ol class="part steps">
          {steps.map(({ text, lines, link }, index) => (
            <li key={index} class="lines">
              <bdi>{text}</bdi>
              {lines && <strong dir="auto">{lines.join("\n")}</strong>}
              {link && <SafeLink href={link.url}>{link.label}</SafeLink>}
            </li>
          ))}
        </ol>
      )}
      {code && (
        <p class="credit-code">
          <span class="small">{code.label}</span>
          <code dir="ltr">{code.value}</code>
        </p>
      )}
      <p class="muted">{next}</p>
    </Card>
  );
}
