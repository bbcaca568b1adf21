import { z } from "zod";
import { receivedMailSchema, wholeMailSchema } from "../../../schema/api/inbox.ts";
import { pageOf, pageQuerySchema } from "../../../schema/api/staff.ts";
import { unwrap } from "../../http/errors.ts";
import { route } from "../../http/route.ts";
import type { ShopServices } from "../../http/services.ts";
import { staffGuard } from "../../http/staff-guard.ts";

/** Nothing in it can end the header, name a folder, or turn the ending of the name around. */
function downloadName(name: string): string {
  const plain = name.toWellFormed().replace(/[\p{C}/\\]/gu, "_") || "attachment";
  return encodeURIComponent(plain).replace(/['()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
}

function streamOf(parts: Iterable<Uint8Array>): ReadableStream<Uint8Array> {
  const rest = parts[Symbol.iterator]();
  return new ReadableStream({
    pull(stream): void {
      const { done, value } = rest.next();
      if (done) stream.close();
      else stream.enqueue(value);
    },
  });
}

export function inboxRoutes(services: ShopServices) {
  const { keptMail } = services.shop;
  const guard = staffGuard(services, "agent");

  return [
    route(
      "GET /v1/conversations/:id/mail",
      {
        summary: "List a conversation's mails, with those that only staff can read",
        guard,
        reply: z.object({ items: z.array(receivedMailSchema) }),
      },
      ({ params }) => ({ items: keptMail.inConversation(params.id) }),
    ),
    route(
      "GET /v1/mail/set-aside",
      {
        summary: "List the mail that got no answer and no ticket",
        guard,
        query: pageQuerySchema,
        reply: pageOf(receivedMailSchema),
      },
      ({ query }) => keptMail.setAside(query),
    ),
    route(
      "GET /v1/mail/:id",
      { summary: "Read a mail with all that it quotes", guard, reply: wholeMailSchema },
      ({ params }) => unwrap(keptMail.whole(params.id)),
    ),
    route("GET /v1/mail/:id/attachments/:index", { summary: "Download an attachment", guard }, ({ c, params }) => {
      const { name, parts } = unwrap(keptMail.attachment(params.id, Number(params.index)));
      // A stranger chose these bytes and their type, so no browser may take them for a page.
      return c.body(streamOf(parts), 200, {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": `attachment; filename*=UTF-8''${downloadName(name)}`,
        "Content-Security-Policy": "default-src 'none'; sandbox",
        "Cross-Origin-Resource-Policy": "same-origin",
      });
    }),
    route(
      "POST /v1/mail/:id/restore",
      { summary: "Make a ticket of a mail that was set aside", guard, reply: receivedMailSchema },
      async ({ params, caller }) => unwrap(await keptMail.restore(params.id, caller)),
    ),
  ];
}
