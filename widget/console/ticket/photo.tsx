import type { VNode } from "preact";

/** A thumbnail that opens the whole photo. */
export function Photo({ conversationId, photoId }: { conversationId: string | null; photoId: string }): VNode {
  const url = `/v1/photos/${conversationId}/${photoId}`;
  return (
    <a class="photo" href={url} target="_blank" rel="noopener">
      <img src={url} alt="Sent by the customer; opens at full size" />
    </a>
  );
}
