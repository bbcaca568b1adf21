/** A budget is in US dollars, and null is no limit. */
export function isSpent(budget: number | null, microdollars: number): boolean {
  return budget !== null && microdollars >= budget * 1e6;
}
