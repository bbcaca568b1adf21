import type { MailAttachment } from "../../../schema/domain/mail/inbound-mail.ts";
import { inspectImage } from "../../normalize/image.ts";

/** The smallest size that a phone offers to send is 320 by 240. Logos are drawings, and so seldom JPEGs. */
const SHORTEST_SIDE = { camera: 240, drawing: 300 };

/** A phone's tallest screenshot is 21 by 9. Banners are longer. */
const LONGEST_SHAPE = 2.4;

/** A large logo is shown small, so that it stays sharp. Gmail shows a pasted photo at 200 pixels or more. */
const NARROWEST_SHOWN = 200;

/** People type into their signature by mistake, and nobody's logo is a camera's picture of this size. */
const SURE_PHOTO_SIDE = 1200;

/** Whether the sender meant it as a photo. A picture that is not stays a download for staff. */
export function isEvidence({ inline, shown, bytes }: Pick<MailAttachment, "inline" | "shown" | "bytes">): boolean {
  const image = inspectImage(bytes);
  if (!image || shown?.place === "quote") return false;
  // Apple Mail and a paste put photos in the text, where logos are too. What is only attached was sent on purpose.
  if (!inline && !shown) return true;
  const [short, long] = [Math.min(image.width, image.height), Math.max(image.width, image.height)];
  const isCameras = image.mediaType === "image/jpeg" || image.mediaType === "image/heic";
  if (isCameras && short >= SURE_PHOTO_SIDE) return true;
  return (
    (shown?.place ?? "words") === "words" &&
    (shown?.width ?? Infinity) >= NARROWEST_SHOWN &&
    short >= SHORTEST_SIDE[isCameras ? "camera" : "drawing"] &&
    long / short <= LONGEST_SHAPE
  );
}
