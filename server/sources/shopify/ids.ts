type Resource = "Order" | "LineItem" | "OrderTransaction" | "Product";

/** Handrail keeps the number at the end of a global id, which is shorter for the model and is what the admin shows. */
export function shortId(globalId: string): string {
  return globalId.slice(globalId.lastIndexOf("/") + 1);
}

export function globalId(resource: Resource, id: string): string {
  return `gid://shopify/${resource}/${id}`;
}

/** Shopify returns no idempotency key, so a note carries it. */
export function noteWithKey(key: string, reason: string | null): string {
  return `${(reason ?? "other").replaceAll("_", " ")} [Handrail ${key}]`;
}

export function keyInNote(note: string | null | undefined): string | null {
  return /\[Handrail (\S+)\]/.exec(note ?? "")?.[1] ?? null;
}
