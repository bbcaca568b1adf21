import { expect, onTestFinished, test } from "vitest";
import { ADMIN_TOKEN, startHandrail } from "../../support/handrail.ts";
import { httpClient, succeeded } from "../../support/http.ts";
import { CUSTOMER_A } from "../../support/orders.ts";
import { BOTH_RUNTIMES } from "../../support/runtimes.ts";
import { OWNER } from "./staff-app.ts";

test.each(BOTH_RUNTIMES)(
  "on %s, a new owner signs in and works a verified customer's chat",
  async (runtime) => {
    const handrail = await startHandrail({ runtime });
    onTestFinished(() => handrail.close());
    const { url, http } = handrail;
    await succeeded(http.post("/v1/session/link", { token: handrail.consoleLink().split("#")[1], ...OWNER }));
    const { headers } = await http.post("/v1/session", OWNER);
    const owner = httpClient(`${url}/v1`, { cookie: headers.get("set-cookie").split(";")[0], origin: url });

    const { id, token } = await succeeded(http.post("/v1/conversations", {}));
    const chat = httpClient(`${url}/v1/conversations/${id}`, { authorization: `Bearer ${token}` });
    await succeeded(chat.post("/verification", { email: CUSTOMER_A }));
    await succeeded(chat.post("/verification/code", { code: await handrail.nextCode(CUSTOMER_A) }));
    const queue = await fetch(`${url}/v1/queue`, {
      headers: { authorization: `Bearer ${ADMIN_TOKEN}`, accept: "text/event-stream" },
    });
    await succeeded(chat.post("/escalation"));
    // Left open, so that stopping has a stream to end.
    let heard = "";
    for await (const text of queue.body.pipeThrough(new TextDecoderStream()).values({ preventCancel: true })) {
      heard += text;
      if (heard.includes('data: {"type":"tickets_changed"}')) break;
    }
    expect(heard).toMatch(/^: open\n.*tickets_changed/s);
    expect(heard).not.toContain(CUSTOMER_A);
    expect((await succeeded(owner.get(`/tickets?order=queue&q=${CUSTOMER_A}`))).items).toHaveLength(1);
    const ticket = await handrail.staff.ticketOf(id);
    expect(ticket.handoff.customer.email).toBe(CUSTOMER_A);

    const mode = async () => (await succeeded(owner.get(`/conversations/${id}/transcript`))).mode;
    await succeeded(owner.post(`/tickets/${ticket.id}/note`, { text: "For staff only" }));
    await succeeded(owner.post(`/tickets/${ticket.id}/reply`, { text: "Hello" }));
    const { items } = await succeeded(chat.get("/events"));
    expect(items).toContainEqual(expect.objectContaining({ author: "staff", staffName: OWNER.name, text: "Hello" }));
    expect(JSON.stringify(items)).not.toContain("For staff only");
    expect(await mode()).toBe("staff");
    const search = async () => (await succeeded(owner.get(`/chats?q=hello+${CUSTOMER_A}`))).items;
    await expect.poll(search, { timeout: 10_000 }).toMatchObject([{ id, mode: "staff" }]);
    await succeeded(owner.post(`/tickets/${ticket.id}/handback`));
    expect(await mode()).toBe("agent");
    await succeeded(owner.post(`/chats/${id}/takeover`));
    expect(await mode()).toBe("staff");
  },
  90_000,
);
