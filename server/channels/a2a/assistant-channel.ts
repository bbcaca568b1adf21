import type { Channel } from "../../conversation/channel.ts";
import type { ChatContext } from "../../conversation/chat-context.ts";

/** An assistant only ever asks, so all that it must hear of is who has proved to be the customer. */
export function assistantChannel({ store }: ChatContext): Channel {
  const ignore = (): void => {};
  return {
    isConnected: false,
    publish: ignore,
    contactChanged: ignore,
    disconnect: ignore,
    // Or a Confirm link, which renews a lapsed verification, would open the orders again with no new code.
    verified(visitorId) {
      const { assistant } = store.state;
      if (assistant) store.update({ assistant: { ...assistant, locked: assistant.visitorId !== visitorId } });
    },
  };
}
