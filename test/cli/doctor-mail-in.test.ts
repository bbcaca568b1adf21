import { expect, onTestFinished, test } from "vitest";
import { examine } from "../../server/cli/doctor/doctor.ts";
import { startResendReceiving } from "../stand-ins/resend-receiving.ts";
import { INBOUND_SECRET, rawMail, startWithMail } from "../support/mails.ts";

/** `carry` plays the provider, with each mail that is sent. */
async function openShop(inbound: object, carry: (raw: string, shop) => Promise<unknown>) {
  const handrail = await startWithMail({ inbound });
  onTestFinished(handrail.close);
  const provider = setInterval(() => {
    for (const { to, ...mail } of handrail.sent.mails.splice(0)) void carry(rawMail({ ...mail, to: to[0] }), handrail);
  }, 20);
  onTestFinished(() => clearInterval(provider));
  return async (checked = {}, data = handrail.dataDir) => {
    const mail = { ...handrail.sent.config, inbound: { ...inbound, ...checked } };
    const config = JSON.stringify({ publicUrl: "https://help.example.com", mail });
    return (await examine(["--data", data, "--mail-wait", "1"], { HANDRAIL_CONFIG: config })).report;
  };
}

test("a trial mail shows that a relay posts to the raw route, and that it drops plus addresses", async () => {
  const carried: string[] = [];
  const report = await openShop({ secret: INBOUND_SECRET }, async (raw, shop) => {
    carried.push(raw);
    if (!raw.includes("To: help+")) await shop.post(raw);
  });
  expect(await report({}, "no-such-folder")).toContain("That was not tried");
  expect(carried).toEqual([]);
  expect(await report({ plusAddressing: true })).toMatch(/error .*One with a plus part did not, so answers are lost/);
});

test("a trial mail shows whether Resend's webhook reaches Handrail", async () => {
  const resend = await startResendReceiving();
  onTestFinished(resend.close);
  let isHooked = false;
  const report = await openShop({ resend: resend.config }, async (raw, shop) => {
    const event = await resend.receive(raw);
    if (isHooked) await resend.post(shop.url, event);
  });
  expect(await report({ plusAddressing: false })).toMatch(
    /ok .*reached Resend\.\n +warning +The webhook did not bring/,
  );
  isHooked = true;
  const hooked = await report({ plusAddressing: false });
  expect(hooked).toMatch(/ok +The webhook brought that mail/);
  expect(hooked).toContain("There is no mail yet to check authServer against");
});

test("names links that customers cannot open, a port that is not SMTP's, and an inbound with no way in", async () => {
  const closed = await startResendReceiving();
  await closed.close();
  const { port } = new URL(closed.config.baseUrl);
  const mail = { type: "smtp", from: "help@example.com", host: "127.0.0.1", port, inbound: {} };
  const HANDRAIL_CONFIG = JSON.stringify({ publicUrl: "http://localhost:8787", mail });
  const { report } = await examine(["--data", "no-such-folder"], { HANDRAIL_CONFIG });
  expect(report).toMatch(/error .*Check port, which is usually 587 or 465/);
  expect(report).toMatch(/warning .*customers cannot open the links/);
  expect(report).toMatch(/error +No mail can come in/);
});
