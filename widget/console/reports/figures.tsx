import type { VNode } from "preact";
import type { Refunds, Report } from "../../../schema/api/reports.ts";
import { formatMoney } from "../../../schema/domain/currency.ts";
import { dollars, humanize, plural } from "../core/words.ts";
import { TICKET_KINDS } from "../ticket/words.ts";
import { Card } from "../ui/page.tsx";
import { Bars, DayChart } from "./charts.tsx";
import { ChatsCard } from "./chats-card.tsx";
import { OwnActionsCard } from "./own-actions-card.tsx";
import { RemediesCard } from "./remedies-card.tsx";

type Day = Report["days"][number];

const NONE = "–";

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Only all is 100%, and only none is 0%. */
function percent(part: number, whole: number): string {
  if (whole === 0) return NONE;
  const share = Math.round((100 * part) / whole);
  if (share === 100 && part < whole) return ">99%";
  return share === 0 && part > 0 ? "<1%" : `${share}%`;
}

function duration(seconds: number | null, round = Math.round): string {
  if (seconds === null) return NONE;
  if (seconds < 60) return `${seconds} s`;
  return seconds < 5400 ? `${round(seconds / 60)} min` : `${(round(seconds / 360) / 10).toFixed(1)} h`;
}

function Headlines({ report: { chats, firstReply, ratings, cost } }: { report: Report }): VNode {
  const begun = sum(Object.values(chats));
  const ended = begun - chats.active - chats.unknown;
  const rated = sum(ratings);
  const stars = sum(ratings.map((count, index) => count * (index + 1)));
  const waits = `Median of ${plural(firstReply.answered, "ticket")}, closed hours included; 90% within ${duration(firstReply.p90Seconds, Math.ceil)}. `;
  const headlines = [
    [
      "Resolved by the agent",
      percent(chats.resolved, ended),
      `${chats.resolved} of ${plural(ended, "ended chat")} got an answer or a change, with no ticket`,
    ],
    [
      "First reply or decision by staff",
      duration(firstReply.medianSeconds),
      `${firstReply.answered > 0 ? waits : ""}${firstReply.waiting} still waiting`,
    ],
    [
      "Rating",
      rated > 0 ? `${(stars / rated).toFixed(1)} / 5` : NONE,
      rated > 0 ? `Mean of ${plural(rated, "rated chat")}` : "No chat was rated",
    ],
    [
      "Model cost per chat",
      cost.perChat === null ? NONE : dollars(cost.perChat),
      `An estimated ${dollars(cost.microdollars)} over ${plural(begun, "chat")}, without the playground`,
    ],
  ];
  return (
    <dl class="headlines">
      {headlines.map(([name, figure, detail]) => (
        <div key={name} class="card">
          <dt class="muted small">{name}</dt>
          <dd class="headline">{figure}</dd>
          <dd class="muted small">{detail}</dd>
        </div>
      ))}
    </dl>
  );
}

function RefundsCard({ currency, days }: { currency: string; days: Day[] }): VNode {
  const on = ({ refunds }: Day): Refunds | undefined => refunds.find((row) => row.currency === currency);
  return (
    <Card
      title={`Money refunded in ${currency}`}
      description="What has gone back to customers, on the day of its entry in the ledger. A return counts once it is refunded. Store credit is not money, and is left out."
    >
      <DayChart
        label={`${currency} refunded each day`}
        days={days}
        format={(minor) => formatMoney({ minor, currency })}
        series={[
          { name: "Automatically", color: "accent", value: (day) => on(day)?.automatic ?? 0 },
          { name: "By staff", color: "info", value: (day) => on(day)?.staff ?? 0 },
        ]}
      />
    </Card>
  );
}

function DecisionsCard({ report: { decisions, reviews } }: { report: Report }): VNode {
  const decided = sum(Object.values(decisions));
  const overruled = ` They changed or declined ${percent(decided - decisions.followed, decided)} of ${decided}.`;
  return (
    <Card
      title="Recommendations"
      description={`What staff decided on the tickets that opened in this period.${decided > 0 ? overruled : ""}`}
    >
      <Bars
        label="What staff made of recommendations"
        empty="None of them has a decision."
        bars={Object.entries(decisions).map(([how, value]) => ({ name: humanize(how), value }))}
      />
      {reviews.wouldBeAutomatic > 0 && (
        <p class="small">
          Of {plural(reviews.total, "request")} priced as needing approval, confirmed or not, up to{" "}
          <strong>{reviews.wouldBeAutomatic}</strong> would have been automatic if staff did not approve everything.
        </p>
      )}
    </Card>
  );
}

function reasonBars({ handoffReasons, takeovers, mailForStaff, drafts }: Report): { name: string; value: number }[] {
  const shownApart: Record<string, number> = { no_progress: takeovers + mailForStaff, needs_approval: drafts };
  return [
    ...handoffReasons.map(({ reason, count }) => ({
      name: TICKET_KINDS[reason],
      value: count - (shownApart[reason] ?? 0),
    })),
    { name: TICKET_KINDS.takeover, value: takeovers },
    { name: TICKET_KINDS.mail, value: mailForStaff },
    { name: TICKET_KINDS.draft, value: drafts },
  ]
    .filter(({ value }) => value > 0)
    .sort((a, b) => b.value - a.value);
}

export function Figures({ report }: { report: Report }): VNode {
  const { days, refunds, remedies, ratings, cost } = report;
  return (
    <>
      <Headlines report={report} />
      <ChatsCard days={days} />
      {refunds.map(({ currency }) => (
        <RefundsCard key={currency} currency={currency} days={days} />
      ))}
      {[...new Set(remedies.map(({ currency }) => currency))].map((currency) => (
        <RemediesCard key={currency} currency={currency} rows={remedies.filter((row) => row.currency === currency)} />
      ))}
      {report.ownActions.length > 0 && <OwnActionsCard rows={report.ownActions} />}
      <div class="report-pairs">
        <Card title="Handoff reasons" description="Tickets that opened in this period. One chat can have several.">
          <Bars label="Tickets by reason" empty="No handoffs in this period." bars={reasonBars(report)} />
        </Card>
        <DecisionsCard report={report} />
        <Card title="Ratings" description="The latest rating of each chat that began in this period.">
          <Bars
            label="Chats by rating"
            empty="No ratings in this period."
            bars={ratings.map((value, index) => ({ name: `${index + 1} of 5`, value })).reverse()}
          />
        </Card>
        <Card title="Model cost by agent" description="Estimated in US dollars, for the calls made in this period.">
          <Bars
            label="Cost in US dollars"
            empty="No model cost in this period."
            bars={cost.agents.map(({ agent, microdollars: value }) => ({
              name: humanize(agent),
              value,
              text: dollars(value),
            }))}
          />
        </Card>
      </div>
    </>
  );
}
