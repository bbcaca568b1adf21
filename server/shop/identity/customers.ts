import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import type { Customer, VerifiedCustomer } from "../../../schema/customer.ts";
import { customers } from "../../../schema/tables/shop/identity.ts";
import type { ShopContext } from "../context.ts";

type Proof = { email: string } & (
  | { verifiedBy: "code" }
  | { verifiedBy: "identity_token"; sub: string; name: string | null }
);

/** The only maker of a `VerifiedCustomer`. Call it only once the proof has been checked. */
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
