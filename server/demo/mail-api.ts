import { desc, eq, lte } from "drizzle-orm";
import { Hono } from "hono";
import { z } from "zod";
import type { DemoInbox } from "../../schema/api/demo-inbox.ts";
import { demoMail } from "../../schema/tables/demo/demo.ts";
import { type DemoPlatform, readBody } from "./backend-input.ts";

const INBOX_SIZE = 20;
/** On a line of its own, unlike digits in a link or a sentence. */
const CODE = /^\d{6}(?:\d{6})?$/m;

const recipient = z.string().min(1).max(320);
const mailSchema = z.object({
  from: z.string(),
  to: z.union([recipient, z.array(recipient).min(1).max(50)]),
  subject: z.string().max(1000),
  text: z.string().max(100_000),
  reply_to: z.string().max(320).optional(),
  headers: z.record(z.string(), z.string()).default({}),
});

/** Puts a mail in the sample inbox, once for each key. */
export function deliverMail(
  { db, transaction, now }: DemoPlatform,
  mail: Omit<typeof demoMail.$inferInsert, "createdAt">,
): number {
  return transaction((): number => {
    const earlier = mail.key && db.select().from(demoMail).where(eq(demoMail.key, mail.key)).get();
    if (earlier) return earlier.id;
    const stored = db
      .insert(demoMail)
      .values({ ...mail, createdAt: now() })
      .returning()
      .get();
    db.delete(demoMail)
      .where(lte(demoMail.id, stored.id - INBOX_SIZE))
      .run();
    return stored.id;
  });
}

/** Takes mail as Resend does, sends none, and keeps the latest for the shop's page to show. */
export function createMailApi(platform: DemoPlatform): Hono {
  const { db } = platform;
  const app = new Hono();

  app.post("/emails", async (context) => {
    const { to, subject, text, reply_to: replyTo, headers } = await readBody(context, mailSchema);
    const key = context.req.header("Idempotency-Key");
    const thread = [headers.References, headers["Message-ID"]].filter(Boolean).join(" ");
    const id = deliverMail(platform, { key, recipient: [to].flat().join(", "), subject, text, replyTo, thread });
    return context.json({ id: `mail-${id}` });
  });

  app.get("/inbox", (context) => {
    const rows = db.select().from(demoMail).orderBy(desc(demoMail.id)).all();
    const items = rows.map(({ id, recipient, subject, text, replyTo, thread, createdAt }) => {
      // A conversation's mail quotes staff, whose whole reply may be a tracking number.
      const code = replyTo?.includes("+") || text.includes("/chat?") ? null : (CODE.exec(text)?.[0] ?? null);
      const at = new Date(createdAt).toISOString();
      return {
        id,
        to: recipient,
        subject,
        text,
        code,
        at,
        thread: { replyTo, references: thread.match(/\S+/g) ?? [] },
      };
    });
    return context.json({ items } satisfies DemoInbox);
  });

  return app;
}
