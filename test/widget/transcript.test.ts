import { expect, test } from "vitest";
import { deriveTranscript } from "../../widget/chat/transcript.ts";

const derive = (...events) =>
  deriveTranscript(
    events.map((event, index) => ({ seq: index + 1, at: "2026-01-01T00:00:00Z", ...event })),
    "ai",
  );
const message = (author, more = {}) => ({ type: "message", messageId: crypto.randomUUID(), author, ...more });
const ended = { type: "turn_ended" };
const types = ({ entries }) => entries.map(({ type }) => type);

test("a form follows the words that introduce it, and goes once it is done", () => {
  const asked = [message("customer"), { type: "verification_required", email: null }, message("agent"), ended];
  expect(types(derive(...asked))).toEqual(["message", "message", "verification"]);
  expect(types(derive(...asked, { type: "verified" }))).toEqual(["message", "message", "verified"]);
});

test("a repeated request to verify leaves one form, still waiting for its code", () => {
  const required = { type: "verification_required", email: null };
  const { entries } = derive(required, ended, { type: "code_sent", email: "a@example.com" }, required, ended);
  expect(entries).toMatchObject([{ type: "verification", codeSentTo: "a@example.com" }]);
});

test("a later receipt or closing supersedes the earlier one", () => {
  const { entries } = derive(
    { type: "proposal", proposalId: "p" },
    { type: "proposal_closed", proposalId: "p", state: "confirmed" },
    { type: "proposal_closed", proposalId: "p", state: "stale" },
    { type: "receipt", entryId: "a", status: "unknown" },
    { type: "receipt", entryId: "b", status: "pending" },
    { type: "receipt", entryId: "a", status: "succeeded" },
  );
  expect(entries).toMatchObject([{ end: "stale" }, { entryId: "b" }, { entryId: "a", status: "succeeded" }]);
});

test("knows who is writing", () => {
  const log = [
    message("agent", { guided: true }),
    { type: "escalated" },
    { type: "mode_changed", mode: "staff" },
    message("staff", { staffName: "Sample Owner" }),
    { type: "mode_changed", mode: "agent" },
  ];
  expect(derive(...log.slice(0, 2))).toMatchObject({ mode: "queued", queuedSeq: 2 });
  expect(derive(...log.slice(0, 4))).toMatchObject({ mode: "staff", staffName: "Sample Owner", queuedSeq: null });
  expect(derive(...log)).toMatchObject({ mode: "agent", automation: "guided" });
});

test("a review's card is not repeated in words, and any other outcome is said", () => {
  const [closed, ticket] = [{ type: "proposal_closed", state: "confirmed" }, { type: "ticket_opened" }];
  const outcome = message("agent", { fixed: "outcome" });
  expect(types(derive(closed, ticket, outcome))).toEqual(["ticket_opened"]);
  expect(types(derive(closed, { type: "receipt" }, ticket, outcome))).toEqual(["receipt", "ticket_opened", "message"]);
});
