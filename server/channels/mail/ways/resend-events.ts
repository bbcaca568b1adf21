import { z } from "zod";

const about = { email_id: z.string().min(1), from: z.string(), to: z.array(z.string()), subject: z.string().nullish() };

const receivedSchema = z.object({
  type: z.literal("email.received"),
  created_at: z.string(),
  data: z.object(about),
});
export type ReceivedEvent = z.infer<typeof receivedSchema>;

const bouncedSchema = z.object({
  type: z.literal("email.bounced"),
  data: z.object({ ...about, message_id: z.string().nullish(), bounce: z.object({ message: z.string() }) }),
});
type BouncedEvent = z.infer<typeof bouncedSchema>;

export const resendEventSchema = z.discriminatedUnion("type", [receivedSchema, bouncedSchema]);

/** A webhook may be subscribed to many more. */
export const ourEventSchema = z.object({ type: z.enum(["email.received", "email.bounced"]) });

/** Its id is not the real mail's, so that one is still taken if Resend gives it later. */
function compose(id: string, headers: Record<string, string>, text: string): Uint8Array {
  const all = { ...headers, "Message-ID": `<${id}@resend.invalid>`, "Content-Type": "text/plain; charset=utf-8" };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${oneLine(value)}`);
  return new TextEncoder().encode([...lines, "", text, ""].join("\r\n"));
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ");
}

/** What staff get in place of a mail whose content Resend does not give. */
export function noticeOfLoss({ data }: ReceivedEvent, cause: string): Uint8Array {
  const headers = { From: data.from, To: data.to.join(", "), Subject: data.subject ?? "" };
  const text = `[${cause} Look for ${data.email_id} under Emails, Receiving in Resend's dashboard.]`;
  return compose(`lost.${data.email_id}`, headers, text);
}

/** Resend keeps the bounces of what it sends, and tells of them only in this event. */
export function bounceReport({ data }: BouncedEvent): Uint8Array {
  const headers = {
    From: "MAILER-DAEMON@resend.invalid",
    To: data.from,
    Subject: `Undeliverable: ${data.subject ?? ""}`,
    "X-Failed-Recipients": data.to.join(", "),
    ...(data.message_id && { "In-Reply-To": data.message_id }),
  };
  const text = `Action: failed\r\nDiagnostic-Code: smtp; ${oneLine(data.bounce.message)}`;
  return compose(`bounce.${data.email_id}`, headers, text);
}
