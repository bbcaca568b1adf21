import type { VNode } from "preact";
import { useState } from "preact/hooks";

/** A thumbnail that opens the whole photo, or a download where the browser cannot show it, as most cannot a HEIC. */
export function Photo({ conversationId, photoId }: { conversationId: string | null; photoId: string }): VNode {
  const url = `/v1/photos/${conversationId}/${photoId}`;
  const [failed, setFailed] = useState<string | null>(null);
  if (failed === url) {
    return (
      <p>
        This browser cannot show the photo.{" "}
        <a href={url} download>
          Download it
        </a>
      </p>
    );
  }
  return (
    <a class="photo" href={url} target="_blank" rel="noopener">
      <img src={url} alt="Sent by the customer; opens at full size" onError={() => setFailed(url)} />
    </a>
  );
}
