import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";

function keyFrom(secret: string): Buffer {
  return createHmac("sha256", secret).update("outbox").digest();
}

/** Encrypts a payload. SQLite keeps deleted rows in its log and free pages, so deleting a code is not enough. */
export function seal(secret: string, text: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", keyFrom(secret), nonce);
  const sealed = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString("base64");
}

/** Null when it was sealed under another secret, changed or cut short. */
export function unseal(secret: string, payload: string): string | null {
  const bytes = Buffer.from(payload, "base64");
  if (bytes.length < 28) return null;
  const decipher = createDecipheriv("aes-256-gcm", keyFrom(secret), bytes.subarray(0, 12));
  decipher.setAuthTag(bytes.subarray(12, 28));
  try {
    return Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString("utf8");
  } catch {
    return null;
  }
}
