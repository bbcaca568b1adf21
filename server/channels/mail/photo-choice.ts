import { inspectImage } from "../../normalize/image.ts";

interface Attachment {
  /** Shown in the mail's text. Apple Mail and a paste put photos there too. */
  inline: boolean;
  /** Shown only in the quoted part or the signature. */
  quoted?: boolean;
  /** The width in pixels at which the text shows it, where it says. */
  shownWidth?: number | null;
  bytes: Uint8Array;
}

/** The smallest size that a phone offers to send is 320 by 240. Logos are drawings, and so seldom JPEGs. */
const SHORTEST_SIDE = { camera: 240, drawing: 300 };

/** A phone's tallest screenshot is 21 by 9. Banners are longer. */
const LONGEST_SHAPE = 2.4;

/** A large logo is shown small, so that it stays sharp. Gmail shows a pasted photo at 200 pixels or more. */
const NARROWEST_SHOWN = 200;

/** Whether the sender meant it as a photo. A picture that is not stays a download for staff. */
export function isEvidence({ inline, quoted, shownWidth, bytes }: Attachment): boolean {
  const image = quoted ? null : inspectImage(bytes);
  if (!image || !inline) return image !== null;
  const [short, long] = [Math.min(image.width, image.height), Math.max(image.width, image.height)];
  const isCameras = image.mediaType === "image/jpeg" || image.mediaType === "image/heic";
  return (
    short >= SHORTEST_SIDE[isCameras ? "camera" : "drawing"] &&
    long / short <= LONGEST_SHAPE &&
    (shownWidth ?? Infinity) >= NARROWEST_SHOWN
  );
}
