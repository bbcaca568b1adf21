import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { afterAll, expect, it } from "vitest";
import { backup, restore } from "../../server/cli/backup.ts";
import { loadSettings } from "../../server/runtime/config/settings.ts";
import { startServer } from "../../server/runtime/node/server.ts";
import { succeeded, until } from "../support/http.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const shop = useScriptedShop();
const folder = mkdtempSync(join(tmpdir(), "handrail-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

const start = (dataDir) => startServer({ settings: loadSettings({}), host: "127.0.0.1", port: 0, dataDir });
const backUpTo = async (name) => {
  await backup([join(folder, name), "--data", shop.handrail.dataDir]);
  return join(folder, name);
};
const restoreFrom = (file) =>
  shop.handrail.restart({ whileDown: async () => void (await restore([file, "--data", shop.handrail.dataDir])) });
const resume = () => succeeded(shop.handrail.staff.post("/v1/pause/resume"));

it("keeps a second server and a restore off a folder that is in use", async () => {
  const { dataDir, http } = shop.handrail;
  await expect(start(dataDir)).rejects.toThrow("Another Handrail is using");
  await expect(restore([await backUpTo("busy"), "--data", dataDir])).rejects.toThrow("Another Handrail is using");
  expect((await http.get("/healthz")).status).toBe(200);
});

it("writes one private file, and never over another", async () => {
  const file = await backUpTo("single");
  expect(readdirSync(folder).filter((name) => name.startsWith("single"))).toEqual(["single"]);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  await expect(backUpTo("single")).rejects.toThrow("already exists");
  await expect(backUpTo("missing/file")).rejects.toThrow("Cannot back up");
  await expect(backup([join(folder, "x"), "--data", join(folder, "none")])).rejects.toThrow("There is no database");
});

it("holds Confirms, approvals and mail after a restore until an owner resumes, and pays nothing twice", async () => {
  const { handrail } = shop;
  const { staff, orderApi, mail } = handrail;
  const forgotten = await shop.customerWithProposal();
  const waiting = await shop.customerWithProposal();
  expect(await succeeded(staff.get("/v1/pause"))).toEqual({ paused: false, backupAt: null });
  const file = await backUpTo("before-refund");
  const confirm = ({ chat }) => chat.confirm();
  await confirm(forgotten);

  await restoreFrom(file);
  await handrail.restart();
  expect(readdirSync(handrail.dataDir).some((name) => name.includes(".replaced-"))).toBe(true);
  expect(await staff.ledger()).toEqual([]);
  expect(await succeeded(staff.get("/v1/pause"))).toEqual({ paused: true, backupAt: expect.any(String) });

  await confirm(forgotten);
  await confirm(waiting);
  const ticket = await staff.ticketOf(waiting.chat.id);
  expect(ticket.handoff.rootCause).toContain("restored backup");
  expect(await staff.post(`/v1/tickets/${ticket.id}/approve`)).toMatchObject({
    status: 409,
    body: { error: { message: expect.stringContaining("paused") } },
  });
  await staff.act(ticket.id, "reply", { text: "One moment, please." });
  await waiting.chat.waitFor("message", { where: ({ author }) => author === "staff" });
  const mails = mail.mails.length;
  await succeeded((await handrail.chat()).http.post("/verification", { email: waiting.order.email }));
  await handrail.advanceClock(20_000);
  expect([orderApi.writes.length, mail.mails.length]).toEqual([1, mails]);

  expect(await resume()).toEqual({ paused: false, backupAt: null });
  await handrail.nextCode(waiting.order.email);
  await staff.act(ticket.id, "approve");
  expect([forgotten, waiting].map(({ order }) => orderApi.refunds(order.id).length)).toEqual([1, 1]);
  expect((await succeeded(staff.get("/v1/audit"))).items.map(({ action }) => action)).toContain("store.resumed");
  await handrail.restart();
  expect((await succeeded(staff.get("/v1/pause"))).paused).toBe(false);
});

it("leaves a refund that was under way at the backup alone until the pause ends", async () => {
  const { handrail, model } = shop;
  const { order, chat } = await shop.customerWithProposal();
  const held = handrail.orderApi.hold();
  const confirmed = chat.confirm();
  await held.arrived;
  const file = await backUpTo("mid-refund");
  held.release();
  await confirmed;

  await restoreFrom(file);
  await chat.waitFor("receipt");
  await handrail.advanceClock(10_000);
  const status = async () => (await handrail.staff.ledger()).find(({ orderId }) => orderId === order.id).status;
  expect(await status()).toBe("unknown");
  await resume();
  await until(
    async () => (await status()) === "succeeded" && model.unused === 0,
    () => "the entry to settle",
  );
  expect(handrail.orderApi.refunds(order.id)).toHaveLength(1);
});

it("refuses a newer release's data and files that are no backup, and changes nothing", async () => {
  const newer = await backUpTo("newer");
  new Sqlite(newer).exec("insert into migrations values ('shop', '9999_later.sql')").close();
  writeFileSync(join(folder, "words"), "Not a database. ".repeat(100));
  writeFileSync(join(folder, "empty"), "");
  const target = join(folder, "target");
  for (const [name, message] of [
    ["newer", "newer release"],
    ["words", "Nothing was restored"],
    ["empty", "not a Handrail store"],
    ["absent", "does not exist"],
  ]) {
    await expect(restore([join(folder, name), "--data", target])).rejects.toThrow(message);
  }
  expect(readdirSync(target)).toEqual(["handrail.lock"]);

  await backup([join(target, "handrail.sqlite"), "--data", shop.handrail.dataDir]);
  new Sqlite(join(target, "handrail.sqlite")).exec("insert into migrations values ('shop', '9999_later.sql')").close();
  await expect(start(target)).rejects.toThrow("newer release");
});
