import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";
import { type Page, pageQuerySchema, type StaffMember } from "../../../schema/api/staff.ts";
import type { JsonObject } from "../../../schema/json.ts";
import { auditLog } from "../../../schema/tables/shop/audit.ts";
import type { ShopContext } from "../context.ts";
import { about, aboutSchema } from "./subjects.ts";

export const auditRecordSchema = z.object({
  id: z.int(),
  by: z.object({ id: z.string(), name: z.string() }),
  /** Dotted, as in `entry.settled`. */
  action: z.string(),
  /** What it was done to, such as a ledger entry's id. */
  subject: z.string(),
  about: aboutSchema,
  details: z.record(z.string(), z.unknown()),
  at: z.iso.datetime(),
});
export type AuditRecord = z.infer<typeof auditRecordSchema>;

export const auditQuerySchema = pageQuerySchema.extend({
  /** A member's id. */
  by: z.string().max(200).optional(),
  subject: z.string().max(400).optional(),
});
export type AuditQuery = z.infer<typeof auditQuerySchema>;

/** Stands for the member in a record of what no member did. */
export const HANDRAIL = { id: "handrail", name: "Handrail" };

/** Who did what, to what and when. Nothing removes a record; erasure only takes a customer's details out of it. */
export class Audit {
  readonly #context: Pick<ShopContext, "platform">;

  constructor(context: Pick<ShopContext, "platform">) {
    this.#context = context;
  }

  /** Call it inside the transaction that makes the change. */
  record(
    by: Pick<StaffMember, "id" | "name" | "token">,
    action: string,
    subject: string,
    facts: JsonObject = {},
  ): void {
    const { db, now } = this.#context.platform;
    const details = by.token ? { ...facts, token: by.token } : facts;
    db.insert(auditLog).values({ staffId: by.id, staffName: by.name, action, subject, details, at: now() }).run();
  }

  /** Newest first. */
  list({ cursor, limit, by, subject }: AuditQuery): Page<AuditRecord> {
    const { db } = this.#context.platform;
    const rows = db
      .select()
      .from(auditLog)
      .where(
        and(
          cursor ? lt(auditLog.id, Number(cursor)) : undefined,
          by ? eq(auditLog.staffId, by) : undefined,
          subject ? eq(auditLog.subject, subject) : undefined,
        ),
      )
      .orderBy(desc(auditLog.id))
      .limit(limit + 1)
      .all();
    const items = rows.slice(0, limit).map(({ staffId, staffName, at, ...row }) => ({
      ...row,
      about: about(db, row),
      by: { id: staffId, name: staffName },
      at: new Date(at).toISOString(),
    }));
    return { items, next: rows.length > limit ? String(items.at(-1)?.id) : null };
  }
}
