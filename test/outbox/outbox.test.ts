import { once } from "node:events";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveWhole } from "../stand-ins/serve.ts";
import { DAY, MINUTE } from "../support/clock.ts";
import { createTestShop, sampleHandoff } from "../support/shop.ts";

const secret = `whsec_${btoa("0123456789abcdef01234567")}`;
const LOG_KEPT_FOR = 30 * DAY;

/** A status of null leaves the request unanswered. */
async function startReceiver(status: number | null = 200) {
  const server = serveWhole((request, response, body) => {
    receiver.requests.push({ body, headers: request.headers, ticketId: JSON.parse(body).data.id });
    if (receiver.status) response.writeHead(receiver.status, { location: "/elsewhere" }).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const receiver = {
    status,
    requests: [],
    webhook: { url: `http://127.0.0.1:${server.address().port}/hook`, secret },
    sees: (...ids) =>
      vi.waitFor(() => expect(receiver.requests.map(({ ticketId }) => ticketId)).toEqual(ids), {
        timeout: 5000,
        interval: 5,
      }),
  };
  return receiver;
}

const open = (shop, id) => shop.tickets.open({ id, conversationId: "chat", handoff: sampleHandoff() });
const logged = (platform, count) =>
  vi.waitFor(() => expect(platform.logs).toHaveLength(count), { timeout: 5000, interval: 5 });

test("a new ticket is announced once, signed as Standard Webhooks asks", async () => {
  const receiver = await startReceiver();
  const { shop, platform } = createTestShop({ config: { webhooks: [receiver.webhook] } });
  for (const id of ["a", "a", "b"]) open(shop, id);
  await receiver.sees("a", "b");
  const { body, headers } = receiver.requests[1];
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({
    type: "ticket.created",
    timestamp: new Date(platform.now()).toISOString(),
    data: { id: "b", number: 2, handoff: sampleHandoff() },
  });
});

test("a secret that is not base64 signs with its own bytes", async () => {
  const receiver = await startReceiver();
  open(createTestShop({ config: { webhooks: [{ ...receiver.webhook, secret: "plain-words!" }] } }).shop, "a");
  await receiver.sees("a");
  const { body, headers } = receiver.requests[0];
  expect(new Webhook("plain-words!", { format: "raw" }).verify(body, headers)).toMatchObject({ data: { id: "a" } });
});

test("a transaction that rolls back sends nothing", async () => {
  const receiver = await startReceiver();
  const { shop, platform } = createTestShop({ config: { webhooks: [receiver.webhook] } });
  const undone = () => {
    open(shop, "undone");
    throw new Error("Rolled back");
  };
  expect(() => platform.transaction(undone)).toThrow();
  open(shop, "kept");
  await receiver.sees("kept");
});

test.each([500, 302])("after a %i it backs off, and keeps its order and id across a restart", async (status) => {
  const receiver = await startReceiver(status);
  const config = { webhooks: [receiver.webhook] };
  const { shop, platform, pass } = createTestShop({ config });
  open(shop, "a");
  open(shop, "b");
  await logged(platform, 1);
  expect(platform.wakeTime).toBe(platform.now() + 1000);
  await pass(1000);
  await logged(platform, 2);
  expect(platform.wakeTime).toBe(platform.now() + 2000);
  shop.close();

  receiver.status = 200;
  platform.wakeTime = null;
  await createTestShop({ config, platform }).pass(2000);
  await receiver.sees("a", "a", "a", "b");
  expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(2);
  await vi.waitFor(() => expect(platform.wakeTime).toBe(platform.now() + LOG_KEPT_FOR));
});

test("a target that hangs holds up no other, and an attempt cut short by a crash is made again", async () => {
  const [slow, quick] = [await startReceiver(null), await startReceiver()];
  const config = { webhooks: [slow.webhook, quick.webhook] };
  const { shop, platform } = createTestShop({ config });
  open(shop, "a");
  open(shop, "b");
  await quick.sees("a", "b");
  await slow.sees("a");
  shop.close();

  slow.status = 200;
  await createTestShop({ config, platform }).pass(MINUTE);
  await slow.sees("a", "a", "b");
});

test.each([
  [410, 0],
  [500, 3 * DAY],
])("a delivery that meets %i is given up with an error in the log", async (status, wait) => {
  const receiver = await startReceiver(status);
  const { shop, platform, pass } = createTestShop({ config: { webhooks: [receiver.webhook] } });
  open(shop, "a");
  await logged(platform, 1);
  await pass(wait);
  expect(platform.logs.at(-1).level).toBe("error");
  expect(platform.wakeTime).toBe(platform.now() + LOG_KEPT_FOR);
});
