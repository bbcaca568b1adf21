import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, it } from "vitest";
import { ofType } from "../support/customer.ts";
import { until } from "../support/http.ts";
import { useScriptedShop } from "../support/scripted-shop.ts";

const PRINT_PID = "--import=data:text/javascript,console.log('pid='+process.pid)";
const shop = useScriptedShop({ runtime: "process", variables: { NODE_OPTIONS: PRINT_PID } });
const serverPid = () => [...shop.handrail.output().matchAll(/pid=(\d+)/g)].at(-1)[1];

/** Under a file size limit of one byte every write fails, as on a full disk. */
const setDiskFull = (full) => execFileSync("prlimit", ["--pid", serverPid(), `--fsize=${full ? 1 : "unlimited"}:`]);
const hasPrlimit = spawnSync("prlimit", ["--version"]).status === 0;

it("finishes a refund that is under way before it stops", async () => {
  const { handrail } = shop;
  const { order, chat, proposal } = await shop.customerWithProposal();
  const held = handrail.orderApi.hold();
  await chat.http.post(`/proposals/${proposal.proposalId}/confirm`);
  await held.arrived;
  let stored: unknown[];
  async function whileDown() {
    const store = new Sqlite(join(handrail.dataDir, "handrail.sqlite"));
    stored = store.prepare("select status from ledger_entries where source_order_id = ?").all(order.id);
    store.close();
  }
  const restarted = handrail.restart({ whileDown });
  await until(
    () =>
      handrail.http.get("/healthz").then(
        () => false,
        () => true,
      ),
    () => "the server to take no more requests",
  );
  held.release();
  await restarted;
  expect(stored).toEqual([{ status: "succeeded" }]);

  const receipt = await chat.waitFor("receipt");
  await chat.waitFor("turn_ended", { after: receipt.seq });
  expect(receipt.status).toBe("succeeded");
  expect(handrail.orderApi.refunds(order.id)).toHaveLength(1);
});

it.skipIf(!hasPrlimit)("answers with errors and gives no receipt while the disk is full, then recovers", async () => {
  const { handrail } = shop;
  const { order, chat, proposal } = await shop.customerWithProposal();
  const confirm = () => chat.http.post(`/proposals/${proposal.proposalId}/confirm`);
  const before = await chat.events();
  setDiskFull(true);
  expect([(await chat.send("Hello?")).status, (await confirm()).status]).toEqual([500, 500]);
  setDiskFull(false);
  expect(await chat.events()).toEqual(before);
  expect(handrail.orderApi.writes).toEqual([]);

  // This time it fills between the stored intent and the source's answer.
  const held = handrail.orderApi.hold();
  expect((await confirm()).status).toBe(202);
  await held.arrived;
  setDiskFull(true);
  const printed = handrail.output().length;
  held.release();
  await until(
    () => handrail.output().includes("A call to the Shop failed", printed),
    () => `the failure in ${handrail.output()}`,
  );
  expect(ofType(await chat.events(), "receipt")).toEqual([]);

  await handrail.restart({ kill: true });
  await chat.waitFor("receipt", { where: ({ status }) => status === "succeeded" });
  await chat.waitFor("turn_ended", { after: before.at(-1).seq });
  expect(handrail.orderApi.refunds(order.id)).toHaveLength(1);
});
