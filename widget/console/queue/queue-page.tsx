import type { VNode } from "preact";
import type { Page } from "../../../schema/staff-api.ts";
import type { Ticket } from "../../../schema/ticket.ts";
import { useList } from "../core/resource.ts";
import { address, type Params } from "../core/router.ts";
import { TicketPane } from "../ticket/ticket-pane.tsx";
import { Button } from "../ui/button.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { TicketRow } from "./ticket-row.tsx";
import "./queue.css";

const OPEN = { title: "Open", search: "", status: "open,claimed", empty: "Nobody is waiting" };
const VIEWS = [
  OPEN,
  { title: "Resolved", search: "?view=resolved", status: "resolved", empty: "Nothing is resolved yet" },
];

export function QueuePage({ params: { id } }: { params: Params }): VNode {
  const { pathname, search } = address.value;
  const view = VIEWS.find((other) => other.search === search) ?? OPEN;
  const tickets = useList<Ticket>(`/v1/tickets?status=${view.status}`, { live: true });
  const page = tickets.data.value;

  function renderList({ items, next }: Page<Ticket>): VNode {
    if (items.length === 0) {
      return (
        <Empty icon="check" title={view.empty}>
          {view === OPEN && <p>When a chat needs a person, it appears here by itself.</p>}
        </Empty>
      );
    }
    return (
      <>
        <ul class="queue-rows" aria-label="Tickets">
          {items.map((ticket) => (
            <TicketRow
              key={ticket.id}
              ticket={ticket}
              href={`/console/tickets/${ticket.id}${view.search}`}
              current={ticket.id === id}
            />
          ))}
        </ul>
        {next && (
          <Button variant="quiet" onClick={tickets.showMore}>
            Show more
          </Button>
        )}
      </>
    );
  }

  return (
    <div class="queue" data-ticket-open={id !== undefined}>
      <div class="queue-list">
        <header class="bar">
          <h1>Queue</h1>
          {page && page.items.length > 0 && (
            <span class="muted">
              {page.items.length}
              {page.next && "+"}
            </span>
          )}
          <div class="push">
            <Tabs
              label="Views"
              tabs={VIEWS.map((other) => ({
                title: other.title,
                href: pathname + other.search,
                current: other === view,
              }))}
            />
          </div>
        </header>
        <div class="queue-scroll">
          <Loaded resource={tickets}>{renderList}</Loaded>
        </div>
      </div>
      <div class="queue-ticket">
        {id ? (
          <TicketPane key={id} id={id} backHref={`/console${view.search}`} />
        ) : (
          <Empty icon="inbox" title="No ticket is open">
            <p>Pick one to see what happened and what to do about it.</p>
          </Empty>
        )}
      </div>
    </div>
  );
}
