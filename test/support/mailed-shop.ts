import { randomUUID } from "node:crypto";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { shopAssistant } from "../stand-ins/shop-assistant.ts";
import { succeeded, until } from "./http.ts";
import { startWithMail } from "./mails.ts";
import { sampleOrder } from "./orders.ts";

export const PUBLIC_URL = "https://help.shop.example";

/** The address of a page in a mail's text. */
export function urlIn({ text }, page: "confirm" | "verify" | "chat"): string | undefined {
  return new RegExp(`${PUBLIC_URL}/${page}\\?\\S+`).exec(text)?.[0];
}

export function linkIn(mail, page: "confirm" | "verify" | "chat"): string {
  return decodeURIComponent(new URL(urlIn(mail, page)).hash.slice(1));
}

/** One shop with mail in and out for a whole test file, and a new customer with an inbox for each test. */
export function useMailedShop({ config, ...options }: Parameters<typeof startWithMail>[0] = {}) {
  let handrail: Awaited<ReturnType<typeof startWithMail>>;
  let customers = 0;

  beforeAll(async () => {
    handrail = await startWithMail({ model: shopAssistant, config: { publicUrl: PUBLIC_URL, ...config }, ...options });
  });
  afterAll(() => handrail.close());
  afterEach(() => {
    const { rejections = [], unused = 0 } = handrail.model ?? {};
    handrail.model?.reset();
    expect(rejections.map(({ message }) => message)).toEqual([]);
    expect(unused).toBe(0);
  });

  function customer(overrides = {}) {
    customers += 1;
    const email = `sample.${customers}@example.com`;
    const order = sampleOrder({ id: String(3000 + customers), email, ...overrides }, handrail.now());
    handrail.orderApi.orders.push(order);
    const inbox = () => handrail.sent.mails.filter(({ to }) => to.includes(email));
    const written: string[] = [];
    let read = 0;
    const self = {
      email,
      order,
      inbox,
      /** The Message-ID of each mail that they wrote. */
      written,
      id: "",
      /** Proved by DMARC unless `dmarc` is given as undefined. After the first, each is a reply. */
      async write(text: string, letter: object = {}) {
        const messageId = `<${randomUUID()}@example.com>`;
        const parent = inbox().at(-1)?.headers["Message-ID"] ?? written.at(-1);
        const headers = parent ? { "In-Reply-To": parent, References: [...written, parent].join(" ") } : {};
        const sent = { from: email, subject: "My parcel", dmarc: "pass" as const, text, messageId, headers };
        written.push(messageId);
        self.id = (await handrail.post({ ...sent, ...letter })).conversationId;
      },
      async nextMail() {
        const mail = await until(
          () => inbox()[read],
          () => `mail ${read + 1} for ${email}`,
        );
        read += 1;
        return mail;
      },
      async ask(text: string, letter?: object) {
        await self.write(text, letter);
        return self.nextMail();
      },
      complaint: `One mug of order ${order.id} arrived broken. I want a refund.`,
      paidBack: () => handrail.orderApi.paidBack(order.id),
      /** Takes the chat into a browser, by a mail's link back and its code. */
      async openChat(mail) {
        const link = linkIn(mail, "chat");
        await succeeded(handrail.http.post("/v1/chat-links/code", { link }));
        const code = /^\d{6}$/m.exec((await self.nextMail()).text)[0];
        return succeeded(handrail.http.post("/v1/chat-links/open", { link, code }));
      },
    };
    return self;
  }

  const page = (kind: "confirm" | "verify", mail) => {
    const link = linkIn(mail, kind);
    const read = () => succeeded(handrail.http.post(`/v1/${kind}-links/read`, { link }));
    const press = (fields: object) => succeeded(handrail.http.post(`/v1/${kind}-links/answer`, { link, ...fields }));
    return { link, read, press };
  };

  return {
    get handrail() {
      return handrail;
    },
    customer,
    confirmPage: (mail) => page("confirm", mail),
    verifyPage: (mail) => page("verify", mail),
  };
}
