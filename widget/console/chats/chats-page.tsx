import { useSignal, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import type { Page } from "../../../schema/api/staff.ts";
import type { ChatSummary } from "../../../server/shop/chats/chat-index.ts";
import type { Params } from "../core/address.ts";
import { useList } from "../core/resource.ts";
import { MailBadge } from "../mail/marks.tsx";
import { ContactLine } from "../ticket/contact-line.tsx";
import { strangerName } from "../ticket/words.ts";
import { Age } from "../ui/age.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { bind, TextField } from "../ui/fields.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { ChatPane } from "./chat-pane.tsx";
import { ModeBadge } from "./mode-badge.tsx";
import "./chats.css";

const TYPING_PAUSE_MS = 250;

function ChatRow({ chat, current }: { chat: ChatSummary; current: boolean }): VNode {
  return (
    <li>
      <a class="stack ticket-row" href={`/console/chats/${chat.id}`} aria-current={current || undefined}>
        <span class="ticket-row-top">
          <strong class="truncate">{chat.customerEmail ?? strangerName(chat.byMail)}</strong>
          <Age at={chat.activeAt} />
        </span>
        <ContactLine email={chat.contactEmail} />
        <span class="excerpt" dir="auto">
          {chat.opening ?? "No message yet"}
        </span>
        <span class="row">
          <ModeBadge mode={chat.mode} />
          {chat.byMail && <MailBadge />}
          {chat.ticket && <Badge>Ticket {chat.ticket.number}</Badge>}
          {chat.rating && <span class="push muted small">Rated {chat.rating}/5</span>}
        </span>
      </a>
    </li>
  );
}

export function ChatsPage({ params: { id } }: { params: Params }): VNode {
  const typed = useSignal({ q: "" });
  const query = useSignal("");
  useSignalEffect(() => {
    const words = typed.value.q.trim();
    const timer = setTimeout(() => {
      query.value = words;
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
  const chats = useList(`/v1/chats?${new URLSearchParams({ limit: "50", q: query.value })}`, {
    live: true,
  });

  function renderList({ items, next }: Page<ChatSummary>): VNode {
    if (items.length === 0) {
      return (
        <Empty icon="chat" title={query.value ? "No chat has all those words" : "No chats yet"}>
          <p>
            {query.value ? "Try fewer words, an order number or an address." : "Each chat appears here as it happens."}
          </p>
        </Empty>
      );
    }
    return (
      <>
        <ul class="stack queue-rows" aria-label="Chats">
          {items.map((chat) => (
            <ChatRow key={chat.id} chat={chat} current={chat.id === id} />
          ))}
        </ul>
        {next && (
          <Button variant="quiet" onClick={chats.showMore}>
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
          <h1>Conversations</h1>
        </header>
        <search class="chats-search">
          <TextField
            {...bind(typed, "q")}
            label="Search all chats"
            hideLabel
            placeholder="Search words, orders, addresses"
          />
        </search>
        <div class="queue-scroll">
          <Loaded resource={chats}>{renderList}</Loaded>
        </div>
      </div>
      <div class="queue-ticket">
        {id ? (
          <ChatPane key={id} id={id} />
        ) : (
          <Empty icon="chat" title="No chat is selected">
            <p>Pick one to read along, or to take it over from the agent.</p>
          </Empty>
        )}
      </div>
    </div>
  );
}
