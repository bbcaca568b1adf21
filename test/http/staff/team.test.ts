import { afterAll, beforeAll, expect, test } from "vitest";
import { staff as staffCommand } from "../../../server/cli/staff.ts";
import { DAY, MINUTE } from "../../support/clock.ts";
import { type Handrail, startHandrail } from "../../support/handrail.ts";
import { succeeded, until } from "../../support/http.ts";
import { onWorkerd } from "../../support/runtimes.ts";
import { caller, enter, join, PASSWORD, tokenIn } from "../../support/team.ts";

const NEW_PASSWORD = "another long sample password";
let handrail: Handrail;
let owner: Awaited<ReturnType<typeof join>>;
let admin: Awaited<ReturnType<typeof join>>;

beforeAll(async () => {
  handrail = await startHandrail({ config: { publicUrl: "https://help.example.com" } });
  owner = await join(handrail, "owner");
  admin = await join(handrail, "admin", { approvalLimit: { usd: 100 } });
});
afterAll(() => handrail.close());

const status = async (reply) => (await reply).status;
const bearer = (token) => caller(handrail.url, { authorization: `Bearer ${token}` });
const useLink = (link) => handrail.http.post("/v1/session/link", { token: tokenIn(link), password: NEW_PASSWORD });
const mailTo = (email, subject) =>
  until(
    async () => handrail.mail.mails.find((mail) => mail.to.includes(email) && subject.test(mail.subject)),
    () => `a mail to ${email}`,
  );
const invite = (by, fields) =>
  by.post("/v1/team", { name: "Sample", email: `${crypto.randomUUID()}@example.com`, role: "agent", ...fields });

// The command opens Node's database file.
test.skipIf(onWorkerd)("the command line lets a locked-out owner back in while Handrail runs", async () => {
  const run = (...args) => staffCommand([...args, "--data", handrail.dataDir]);
  expect(() => run("reset", "nobody@example.com")).toThrow("has no account");
  expect(() => staffCommand(["--data", `${handrail.dataDir}/none`])).toThrow("There is no database");
  const { body } = await useLink(run("owner", "Rescue@example.com"));
  expect(body.staff).toMatchObject({ email: "rescue@example.com", role: "owner" });
  await succeeded(owner.patch(`/v1/team/${body.staff.id}`, { active: false }));
  expect(run()).toMatch(/owner +deactivated +rescue@example.com/);
  expect(() => run("reset", "rescue@example.com")).toThrow("deactivated");
});

test("an invitation is mailed and shown, works once, and lapses after a week", async () => {
  const { link, mailed, account } = await succeeded(invite(owner));
  expect([mailed, account.status]).toEqual([true, "invited"]);
  expect(link).toMatch(/^https:\/\/help.example.com\/console\/link#/);
  expect((await mailTo(account.email, /invited/)).text).toContain(link);
  expect(JSON.stringify((await owner.get("/v1/staff")).body)).not.toContain(account.id);
  expect(await status(invite(owner, { email: account.email.toUpperCase() }))).toBe(409);

  const again = await succeeded(owner.post(`/v1/team/${account.id}/link`));
  expect(await status(useLink(link))).toBe(401);
  expect((await useLink(again.link)).body.staff).toMatchObject({ id: account.id, role: "agent" });
  expect(await status(useLink(again.link))).toBe(401);

  const late = await succeeded(invite(owner));
  await handrail.advanceClock(7 * DAY);
  expect(await status(useLink(late.link))).toBe(401);
});

test("nobody grants more than they hold", async () => {
  expect(admin.approvalLimit).toEqual({ USD: "100.00" });
  for (const fields of [
    { role: "owner" },
    { approvalLimit: null },
    { approvalLimit: { USD: "100.01" } },
    { approvalLimit: { EUR: "1" } },
  ]) {
    expect(await status(invite(admin, fields))).toBe(403);
    expect(await status(admin.patch(`/v1/team/${admin.id}`, fields))).toBe(403);
  }
  expect(await status(invite(admin, { approvalLimit: { USD: "100" } }))).toBe(201);
  expect(await status(invite(owner, { approvalLimit: { USD: "1.001" } }))).toBe(422);
  const unlimited = (await succeeded(invite(owner))).account;
  for (const { id } of [owner, unlimited]) expect(await status(admin.post(`/v1/team/${id}/link`))).toBe(403);
  expect(await status(admin.patch(`/v1/team/${owner.id}`, { active: false }))).toBe(403);
  expect(await status(admin.post("/v1/tokens", { name: "Sample", role: "owner" }))).toBe(403);
});

test("the last owner stays, and an invited one does not count", async () => {
  await succeeded(invite(owner, { role: "owner" }));
  for (const change of [{ role: "admin" }, { active: false }]) {
    expect(await status(owner.patch(`/v1/team/${owner.id}`, change))).toBe(409);
  }
});

test("tokens and links follow their maker's role, and deactivation ends everything at once", async () => {
  const member = await join(handrail, "admin");
  const change = (fields) => succeeded(owner.patch(`/v1/team/${member.id}`, fields));
  const { token } = await succeeded(member.post("/v1/tokens", { name: "Sample", role: "admin" }));
  const { link } = await succeeded(invite(bearer(token), { role: "admin" }));
  expect(JSON.stringify([await owner.get("/v1/tokens"), await owner.get("/v1/audit")])).not.toContain(token);

  await change({ role: "agent" });
  expect((await bearer(token).get("/v1/session")).body.staff.role).toBe("agent");
  expect(await status(useLink(link))).toBe(401);
  const stream = await fetch(`${handrail.url}/v1/queue`, {
    headers: { ...member.headers, accept: "text/event-stream" },
  });
  await change({ active: false });
  expect(await stream.text()).toContain(": open");
  expect(await status(handrail.http.post("/v1/session", { email: member.email, password: PASSWORD }))).toBe(401);
  await change({ active: true });
  for (const client of [member, bearer(token)]) expect(await status(client.get("/v1/session"))).toBe(401);

  const { items } = await succeeded(owner.get(`/v1/audit?subject=${member.email}&by=${owner.id}`));
  expect(items).toMatchObject([
    { action: "staff.reactivated" },
    { action: "staff.deactivated" },
    { action: "staff.changed", details: { role: { from: "admin", to: "agent" } } },
  ]);
});

test("a token is revoked by its maker, and not from below", async () => {
  const { id, token } = await succeeded(owner.post("/v1/tokens", { name: "Sample", role: "agent" }));
  expect(await status(admin.delete(`/v1/tokens/${id}`))).toBe(404);
  expect(await status(bearer(token).get("/v1/tickets"))).toBe(200);
  expect(await status(owner.delete(`/v1/tokens/${id}`))).toBe(204);
  expect(await status(bearer(token).get("/v1/tickets"))).toBe(401);
});

test("a reset answers alike for any address, and a reset or a change ends other sessions", async () => {
  const { email } = admin;
  const ask = (email) => handrail.http.post("/v1/session/reset", { email });
  for (const address of [email, "nobody@example.com"])
    expect(await ask(address)).toMatchObject({ status: 202, body: {} });
  const { text } = await mailTo(email, /Reset/);
  expect(await status(admin.get("/v1/session"))).toBe(200);
  const fresh = await enter(handrail, "/v1/session/link", { token: tokenIn(text), password: NEW_PASSWORD });
  expect(await status(admin.get("/v1/session"))).toBe(401);

  const change = (current) => fresh.post("/v1/account/password", { current, password: PASSWORD });
  expect((await change(PASSWORD)).body.error.issues[0].path).toBe("current");
  expect(await status(change(NEW_PASSWORD))).toBe(200);
  expect(await status(fresh.get("/v1/session"))).toBe(401);
  await enter(handrail, "/v1/session", { email, password: PASSWORD });

  expect([await status(ask(email)), await status(ask(email)), await status(ask(email))]).toEqual([202, 202, 429]);
  const { link } = await succeeded(owner.post(`/v1/team/${admin.id}/link`));
  await handrail.advanceClock(60 * MINUTE);
  expect(await status(useLink(link))).toBe(401);
});
