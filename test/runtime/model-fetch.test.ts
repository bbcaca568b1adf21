// The tests of the agent run this against the stand-in. Here are the replies that only a broken proxy gives.
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { modelFetch } from "../../server/runtime/node/model-fetch.ts";

async function serve(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

it("follows no redirect, which would take the key along", async () => {
  const url = await serve((_request, response) => response.writeHead(307, { location: "/elsewhere" }).end());
  const reply = await modelFetch(url, { method: "POST", body: "{}" });
  expect([reply.status, reply.headers.get("location")]).toEqual([307, "/elsewhere"]);
});

it.each([204, 999])("rejects a reply with status %i", async (status) => {
  const url = await serve((_request, response) => response.writeHead(status).end());
  await expect(modelFetch(url)).rejects.toThrow(/status/);
});

it("fails a body that is cut short", async () => {
  const url = await serve((_request, response) => response.write("half", () => response.destroy()));
  await expect((await modelFetch(url)).text()).rejects.toThrow("aborted");
});

it.each(["abort", "cancel"])("hangs up on %s", async (how) => {
  let closed: Promise<unknown>;
  const url = await serve((_request, response) => {
    closed = once(response, "close");
    response.write("begun");
  });
  const controller = new AbortController();
  const reader = (await modelFetch(url, { signal: controller.signal })).body.getReader();
  await reader.read();
  if (how === "abort") controller.abort();
  else await reader.cancel();
  await closed;
  expect(await reader.read().catch(() => "failed")).toEqual(how === "abort" ? "failed" : { done: true });
});
