import { createHash, timingSafeEqual } from "node:crypto";

function sha256(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

/** For storing a long random token. A short secret needs a keyed or a slow hash instead. */
export function tokenDigest(token: string): string {
  return sha256(token).toString("base64url");
}

/** Takes the same time wherever the two differ, and whatever their lengths. */
export function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(sha256(given), sha256(expected));
}
