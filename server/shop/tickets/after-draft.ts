import type { Handoff } from "../../../schema/domain/handoff-fields.ts";

/** A draft's ticket that goes on without one is plain mail for staff. Any other handoff is left as it is. */
export function afterDraft(handoff: Handoff, rootCause: string): Handoff {
  if (!handoff.draft) return handoff;
  const { draft: _draft, aside: _aside, ...rest } = handoff;
  const recommendedAction = { type: "reply", summary: "Read the conversation, and reply.", action: null } as const;
  return { ...rest, reason: "no_progress", rootCause, recommendedAction };
}
