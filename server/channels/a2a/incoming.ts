import { createHash } from "node:crypto";
import type { z } from "zod";
import { formsSchema, type sendMessageSchema } from "../../../schema/api/a2a.ts";
import { type CustomerMessage, customerMessageSchema } from "../../../schema/api/widget.ts";
import { MAX_PHOTO_BYTES } from "../../../schema/domain/photo.ts";
import { readMailbox } from "../../../schema/typed/mailbox.ts";
import { codeLikeNumbers } from "../../conversation/identity/typed-code.ts";
import { parseInput } from "../../http/input.ts";
import { RpcError } from "./rpc-error.ts";

/** One message of an assistant's, as the widget's own inputs. */
export interface Incoming {
  id: string;
  message: CustomerMessage | null;
  email?: string;
  code?: string;
  photos: Uint8Array<ArrayBuffer>[];
  /** Whether the answer waits for the agent's turn. */
  waits: boolean;
  ip: string;
  traceId: string;
}

/** The address in a sentence such as "It is sample.a@example.com.", unless there are several. */
export function soleAddressIn(text: string): string | undefined {
  const words = text.split(/[\s"<>()[\],;:，。：]+/).filter((word) => /[@＠]/.test(word));
  const [address, rival] = new Set(words.flatMap((word) => readMailbox(word.replace(/[.!?]+$/, "")) ?? []));
  return rival === undefined ? address : undefined;
}

/** The first number of a code's form that is no part of an address. */
export function codeIn(text: string): string | undefined {
  return codeLikeNumbers(text.replace(/\S*@\S*/g, ""))[0];
}

/** The address or the code in a message and nothing else, for a caller whose words must not reach the agent. */
export function onlyForms(incoming: Incoming): Incoming {
  const text = incoming.message?.text ?? "";
  const { email = soleAddressIn(text), code = codeIn(text) } = incoming;
  return { ...incoming, message: null, photos: [], email, code };
}

export function readIncoming(
  { message: { messageId, parts }, configuration }: z.output<typeof sendMessageSchema>,
  from: Pick<Incoming, "ip" | "traceId">,
): Incoming {
  if (parts.some(({ url }) => url)) {
    throw new RpcError("contentType", "Handrail fetches no file. Send a photo's bytes in `raw`.");
  }
  const photos = parts.flatMap(({ raw }) => (raw ? new Uint8Array(Buffer.from(raw, "base64")) : []));
  if (photos.some(({ length }) => length > MAX_PHOTO_BYTES)) {
    throw new RpcError("invalidParams", `A photo may hold at most ${MAX_PHOTO_BYTES / 1e6} MB.`);
  }
  const { email, code, answer } = parseInput(formsSchema, Object.assign({}, ...parts.map(({ data }) => data)));
  const said = parts.flatMap(({ text }) => (text?.trim() ? text : [])).join("\n\n");
  if (!said && answer) throw new RpcError("invalidParams", "An answer needs a text part that says the same in words.");
  if (!said && photos.length === 0 && email === undefined && code === undefined) {
    throw new RpcError("invalidParams", "The message holds no text, no photo, and no data with email or code.");
  }
  // A caller's own id could be that of something else which the chat has seen.
  const id = `a2a-${createHash("sha256").update(messageId).digest("base64url").slice(0, 32)}`;
  const message = said ? { id, ...parseInput(customerMessageSchema.omit({ id: true }), { text: said, answer }) } : null;
  return { id, message, email, code, photos, waits: !configuration?.returnImmediately, ...from };
}
