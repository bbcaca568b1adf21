import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { startMail } from "../../stand-ins/mail.ts";
import { INBOUND_SECRET, startWithMail } from "../../support/mails.ts";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const PLUS = /^help\+[\da-f]{24}@example\.com$/;

async function openShop(inbound = {}) {
  const handrail = await startWithMail({ inbound: { plusAddressing: undefined, ...inbound } });
  onTestFinished(handrail.close);
  const trials = () => handrail.sent.mails.filter(({ to }) => to[0].startsWith("help"));
  /** Where a staff reply asks for its answer. */
  async function replyTo(sent = handrail.sent) {
    const from = `sample-${randomUUID()}@example.org`;
    const ticket = await handrail.ticketIn((await handrail.post({ from })).conversationId);
    await handrail.staff.act(ticket.id, "reply", { text: "Hello" });
    const reply = () => sent.mails.find(({ to }) => to.includes(from));
    await expect.poll(reply).toBeDefined();
    return reply().reply_to ?? "help@example.com";
  }
  async function trialAfter(milliseconds: number) {
    const before = trials().length;
    await handrail.advanceClock(milliseconds);
    await expect.poll(trials).toHaveLength(before + 1);
    const { from, to, subject, headers } = trials().at(-1);
    return { from, to: to[0], subject, headers };
  }
  return { handrail, trials, replyTo, trialAfter };
}

test("a plus address is kept once a trial mail to one has arrived, and is not tried again", async () => {
  const { handrail, trials, replyTo, trialAfter } = await openShop();
  expect(await replyTo()).toMatch(PLUS);
  const trial = await trialAfter(5 * MINUTE);
  expect(trial.to).toMatch(PLUS);
  expect(await handrail.post(trial)).toEqual({ conversationId: null });

  await handrail.restart();
  await handrail.advanceClock(3 * HOUR);
  expect(await replyTo()).toMatch(PLUS);
  expect(trials()).toHaveLength(1);
});

test("answers go to the plain address while no trial arrives, whatever a bounce or a stranger says", async () => {
  const { handrail, trials, replyTo, trialAfter } = await openShop();
  const { to } = await trialAfter(5 * MINUTE);
  await handrail.post({ from: "mailer-daemon@example.com", headers: { "X-Failed-Recipients": to }, text: to });
  await handrail.post({ from: "help@example.com", to: `help+${"0".repeat(24)}@example.com` });
  expect(await replyTo()).toBe("help@example.com");

  await trialAfter(HOUR);
  await handrail.advanceClock(1.5 * HOUR);
  expect(await replyTo()).toBe("help@example.com");
  expect(trials()).toHaveLength(2);
  await handrail.post(await trialAfter(0.5 * HOUR));
  expect(await replyTo()).toMatch(PLUS);
});

test("another address is tried afresh", async () => {
  const { handrail, replyTo, trialAfter } = await openShop();
  await handrail.post(await trialAfter(5 * MINUTE));
  const sent = await startMail();
  onTestFinished(sent.close);
  const mail = { ...sent.config, replyTo: "Team <team@example.com>", inbound: { secret: INBOUND_SECRET } };
  await handrail.restart({ variables: { HANDRAIL_CONFIG: JSON.stringify({ mail }) } });
  await handrail.advanceClock(5 * MINUTE);
  await expect.poll(() => sent.mails).toMatchObject([{ to: [expect.stringMatching(/^team\+/)] }]);
  expect(await replyTo(sent)).toBe("Team <team@example.com>");
});

test.each([
  [{ lists: ["Help@example.com"] }, /^help@/],
  [{ lists: ["Support <help.example.com>"] }, /^help@/],
  [{ plusAddressing: false }, /^help@/],
  [{ plusAddressing: true, lists: ["help@example.com"] }, PLUS],
])("%j decides it with no trial", async (inbound, expected) => {
  const { handrail, trials, replyTo } = await openShop(inbound);
  await handrail.advanceClock(HOUR);
  expect(await replyTo()).toMatch(expected);
  expect(trials()).toEqual([]);
});
