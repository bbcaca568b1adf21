import { expect, it } from "vitest";
import { joinEdits } from "../../widget/console/policy/draft.ts";

const base = { version: 1, policy: { tone: "", mode: "automatic" } };
const edited = (changes: object) => ({ base, draft: { ...base.policy, ...changes } });

it("joins two tabs' edits, and discards only what this tab has seen", () => {
  const shared = edited({ tone: "Warm" });
  const theirs = edited({ tone: "Warm", mode: "answer_only" });
  expect(joinEdits(shared, edited({ tone: "Brisk" }), theirs)).toEqual(edited({ tone: "Brisk", mode: "answer_only" }));
  expect(joinEdits(shared, null, theirs)).toBe(theirs);
  expect(joinEdits(shared, null, { base, draft: { mode: "automatic", tone: "Warm" } })).toBeNull();
});
