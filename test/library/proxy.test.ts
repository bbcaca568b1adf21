import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createHandrail } from "../../server/index.ts";

test("a mounted Handrail believes a proxy on its own machine, and no other peer", async ({ onTestFinished }) => {
  const dataDir = mkdtempSync(join(tmpdir(), "handrail-test-"));
  const config = { publicUrl: "https://shop.example.com/help", limits: { conversationsPerIpPerHour: 1 } };
  const handrail = await createHandrail({ config, dataDir, env: {} });
  onTestFinished(async () => {
    await handrail.close();
    rmSync(dataDir, { recursive: true });
  });
  async function start(remoteAddress, forwardedFor) {
    const init = { method: "POST", headers: { "x-forwarded-for": forwardedFor } };
    const request = new Request("https://shop.example.com/v1/conversations", init);
    return (await handrail.fetch(request, { incoming: { socket: { remoteAddress } } })).status;
  }
  expect(await start("::ffff:127.0.0.1", "198.51.100.1")).toBe(201);
  expect(await start("::1", "198.51.100.2")).toBe(201);
  expect(await start("127.0.0.1", "198.51.100.3, 198.51.100.1")).toBe(429);
  expect(await start("198.51.100.1", "198.51.100.4")).toBe(429);
});
