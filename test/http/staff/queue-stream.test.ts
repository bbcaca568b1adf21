import { expect, onTestFinished, test } from "vitest";
import { ADMIN_TOKEN, startHandrail } from "../../support/handrail.ts";

test.each(["node", "cloudflare"] as const)("on %s the stream tells of a ticket, but none of its text", async (runtime) => {
  const handrail = await startHandrail({ runtime });
  onTestFinished(() => handrail.close());
  const response = await fetch(`${handrail.url}/v1/queue`, {
    headers: { authorization: `Bearer ${ADMIN_TOKEN}`, accept: "text/event-stream" },
  });
  await (await handrail.signedIn("sample-a@example.com")).escalate();
  let received = "";
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    received += text;
    if (received.includes("tickets_changed")) break;
  }
  expect(received).toMatch(/^: open\n/);
  expect(received).toContain('data: {"type":"tickets_changed"}');
  expect(received).not.toContain("sample-a");
  expect((await handrail.staff.get("/v1/tickets?order=queue&q=sample-a@example.com")).body.items).toHaveLength(1);
});
