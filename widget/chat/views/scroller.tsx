import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ChatStore } from "../store.ts";
import { say } from "../texts/say.ts";
import { Icon } from "./icon.tsx";

const NEAR_END_PX = 24;

/** Follows new content until the reader scrolls up, and then leaves their place alone. */
export function Scroller({ store, children }: { store: ChatStore; children: ComponentChildren }): JSX.Element {
  const viewport = useRef<HTMLDivElement>(null);
  const position = useRef({ following: true, top: 0 }).current;
  const [hasNews, setHasNews] = useState(false);

  function follow(): void {
    const element = viewport.current;
    position.following = true;
    setHasNews(false);
    if (!element) return;
    element.scrollTop = element.scrollHeight;
    position.top = element.scrollTop;
  }

  function onScroll({ currentTarget }: { currentTarget: HTMLElement }): void {
    const { scrollTop, scrollHeight, clientHeight } = currentTarget;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) {
      position.following = true;
      setHasNews(false);
    } else if (scrollTop < position.top) {
      position.following = false;
    }
    position.top = scrollTop;
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => position.following && follow());
    for (const element of [viewport.current, viewport.current?.firstElementChild]) {
      if (element) observer.observe(element);
    }
    const noteNews = (): void => setHasNews(!position.following);
    const stops = [
      store.arrived.subscribe(noteNews),
      store.streaming.subscribe((replies) => replies.size > 0 && noteNews()),
      store.outbox.subscribe((messages) => messages.some((message) => !message.failure) && follow()),
    ];
    return () => {
      observer.disconnect();
      for (const stop of stops) stop();
    };
  }, [store]);

  return (
    <div class="scroller">
      <div
        class="viewport"
        ref={viewport}
        role="log"
        aria-live="off"
        aria-label={say("transcript.label")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        onScroll={onScroll}
      >
        {children}
      </div>
      {hasNews && (
        <button type="button" class="chip news" onClick={follow}>
          <Icon name="down" />
          {say("transcript.latest")}
        </button>
      )}
    </div>
  );
}
