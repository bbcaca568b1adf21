import { StartupError } from "../../ports/startup-error.ts";

const HINTS = ["wnam", "enam", "sam", "weur", "eeur", "apac", "apac-ne", "apac-se", "oc", "afr", "me"] as const;
export type LocationHint = (typeof HINTS)[number];

export function readLocationHint(variable: string | undefined): LocationHint | undefined {
  const given = variable?.trim().toLowerCase();
  const hint = HINTS.find((known) => known === given);
  if (given && !hint) throw new StartupError(`HANDRAIL_LOCATION_HINT must be one of ${HINTS.join(", ")}.`);
  return hint;
}

/**
 * Where a shop's chats run. Left alone, each would start beside its customer, who may be where Anthropic refuses
 * calls. Hong Kong is such a place, so Asia's shops get the nearest region that has none.
 */
export function hintNear(timezone: string): LocationHint {
  if (/^(Europe|Africa|Atlantic)\//.test(timezone)) return "weur";
  if (/^(Australia\/|Pacific\/Auckland)/.test(timezone)) return "oc";
  return /^(Asia|Pacific|Indian)\/|^America\/(Los_Angeles|Vancouver|Denver|Phoenix)/.test(timezone) ? "wnam" : "enam";
}
