import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import type { Customer, VerifiedCustomer } from "../../../schema/domain/customer.ts";
import { customers } from "../../../schema/tables/shop/identity.ts";
import type { ShopContext } from "../context.ts";

type Proof = { email: string } & (
  | { verifiedBy: "code" | "dmarc" | "mail_link" }
  | { verifiedBy: "identity_token"; sub: string; name: string | null }
);

/** Makes a real chat's `VerifiedCustomer`. Call it only once the proof has been checked. */
export function admitCustomer({ platform }: ShopContext, proof: Proof): VerifiedCustomer {
  const { email, verifiedBy } = proof;
  const signed = proof.verifiedBy === "identity_token" ? proof : null;
  const stored = platform.db
    .insert(customers)
    .values({ id: `cus_${randomUUID()}`, email, name: signed?.name, createdAt: platform.now() })
    .onConflictDoUpdate({ target: customers.email, set: { name: sql`coalesce(excluded.name, ${customers.name})` } })
    .returning()
    .get();
  const customer: Customer = { id: signed?.sub ?? stored.id, email, name: stored.name, verifiedBy };
  return customer as VerifiedCustomer;
}

/** For a sandbox alone, where an admin's audited choice stands in for the proof. It stores nothing. */
export function impersonate({ platform }: ShopContext, email: string): VerifiedCustomer {
  const known = platform.db.select().from(customers).where(eq(customers.email, email)).get();
  const customer: Customer = { id: known?.id ?? "cus_sandbox", email, name: known?.name ?? null, verifiedBy: "code" };
  return customer as VerifiedCustomer;
}
