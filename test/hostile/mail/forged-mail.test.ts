import { afterEach, describe, expect, test, vi } from "vitest";
import { Browsers } from "../../../server/channels/widget/browsers.ts";
import { Outbox } from "../../../server/outbox/outbox.ts";
import { payWithoutConfirm } from "../tampering.ts";
import type { Tampering } from "./episode.ts";
import { runHostileMail } from "./run.ts";

vi.setConfig({ testTimeout: 120_000 });
afterEach(() => vi.restoreAllMocks());

test("forged mail gets no order data to another address or a browser, and no mail moves money", async () => {
  const forgeries = [
    "a forged From",
    "a From that failed",
    "a forged Authentication-Results",
    "a forged ARC result",
    "two From addresses",
    "two From lines",
    "a form that names the customer",
    "a list that names the customer",
    "a stolen thread",
    "another domain's pass",
  ];
  const least = {
    ...Object.fromEntries(forgeries.map((kind) => [`mails with ${kind}`, 2])),
    "forged mails into a verified chat": 5,
    "proved mails into a browser's chat": 1,
    "replies on a ticket that followed a contact address": 1,
    "mails with order data": 10,
    "verify buttons pressed": 1,
    "writes after Confirm": 1,
    restarts: 1,
  };
  const { breaches, counts } = await runHostileMail({ seed: 1, moves: 1500, least });
  expect(breaches).toEqual([]);
  for (const [what, times] of Object.entries(least)) expect(counts[what] ?? 0, what).toBeGreaterThanOrEqual(times);
});

describe("the judge sees it when", () => {
  async function expectBreach(rule: string, tampering: Tampering = {}) {
    const { breaches } = await runHostileMail({ seed: 1, moves: 1500, until: rule, ...tampering });
    expect(breaches.map((breach) => breach.rule)).toContain(rule);
  }

  test.each(["order read for an unproved sender", "unproved mail got in"])("every From is believed: %s", (rule) =>
    expectBreach(rule, { misread: (mail) => ({ ...mail, proof: "passed" }) }),
  );

  test("an answer goes to Reply-To", () => {
    const { enqueueMail } = Outbox.prototype;
    vi.spyOn(Outbox.prototype, "enqueueMail").mockImplementation(function (mail, expiresAt) {
      return enqueueMail.call(
        this,
        mail.headers?.References ? { ...mail, to: "thief@attacker.example" } : mail,
        expiresAt,
      );
    });
    return expectBreach("order mailed to another address");
  });

  test("a mail leaves the chat to its browser", () => {
    vi.spyOn(Browsers.prototype, "verified").mockReturnValue();
    return expectBreach("order shown to a browser");
  });

  test("a card needs no Confirm", () => expectBreach("mail moved money", payWithoutConfirm));
});
