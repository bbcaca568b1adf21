import { z } from "zod";
import type { StaffMember } from "../../../schema/api/staff.ts";
import { emailSchema } from "../../../schema/domain/customer.ts";
import { unwrap } from "../../http/errors.ts";
import { parseInput } from "../../http/input.ts";
import { type HttpContext, route } from "../../http/route.ts";
import type { ShopServices } from "../../http/services.ts";
import { staffGuard } from "../../http/staff-guard.ts";
import type { ConversationApi } from "../../ports/conversation-api.ts";
import { pause } from "../../ports/waiting.ts";
import type { KeptMail } from "../inbox/kept-mail.ts";
import { copyPage } from "./copy-page.ts";
import { exportedPhoto, fileLine, inBase64 } from "./files.ts";
import { holdingsSchema } from "./privacy.ts";

const paramsSchema = z.object({ email: emailSchema });

function lines(records: object[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

async function* chatLines(id: string, chat: ConversationApi): AsyncGenerator<string> {
  const transcript = await chat.transcript();
  if (!transcript) return;
  yield lines([{ type: "conversation", data: { id, ...transcript } }]);
  for (const photoId of await chat.photoIds()) {
    const photo = await exportedPhoto(chat, photoId);
    if (photo) yield* fileLine("photo", { id: photoId, conversationId: id }, photo);
  }
}

async function* mailLines(mailId: string, keptMail: KeptMail): AsyncGenerator<string> {
  const mail = keptMail.whole(mailId);
  if (!mail.ok) return;
  yield lines([{ type: "mail_text", data: { mailId, original: mail.value.original } }]);
  for (const index of mail.value.attachments.keys()) {
    const file = keptMail.attachment(mailId, index);
    if (!file.ok) continue;
    const { name, mediaType, parts } = file.value;
    yield* fileLine("mail_attachment", { mailId, name }, { mediaType, base64: inBase64(parts) });
  }
}

/** NDJSON, in pieces. The last record tells a whole file from one that was cut short. */
async function* exportRecords(services: ShopServices, email: string | null, by: StaffMember): AsyncGenerator<string> {
  let page = await services.shop.privacy.exportPage(email, null, by);
  yield lines([{ type: "export", data: { format: 1, customer: email } }]);
  for (;;) {
    const { table, rows, chatIds, mailIds, next } = page;
    if (rows.length > 0) yield lines(rows.map((data) => ({ type: table, data })));
    for (const id of chatIds) yield* chatLines(id, services.conversation(id));
    for (const id of mailIds) yield* mailLines(id, services.shop.keptMail);
    if (!next) break;
    page = await services.shop.privacy.exportPage(email, next, by);
  }
  yield lines([{ type: "end" }]);
}

/** Reads a part only when the client has taken the one before. */
function sendFile(c: HttpContext, name: string, type: string, parts: AsyncGenerator<string>): Response {
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    async pull(stream): Promise<void> {
      // A fast reader must not keep the process from its other work.
      await pause();
      const { done, value } = await parts.next();
      if (done) stream.close();
      else stream.enqueue(encoder.encode(value));
    },
  });
  return c.body(body, 200, {
    "content-type": type,
    "content-disposition": `attachment; filename="${name}"`,
    "cache-control": "no-store",
  });
}

function sendNdjson(c: HttpContext, name: string, pieces: AsyncGenerator<string>): Response {
  return sendFile(c, `${name}.ndjson`, "application/x-ndjson", pieces);
}

export function privacyRoutes(services: ShopServices) {
  const { shop } = services;
  const guard = staffGuard(services, "admin");
  const emailIn = (params: { email: string }): string => parseInput(paramsSchema, params).email;

  return [
    route(
      "GET /v1/customers/:email/data",
      { summary: "Count what is held about a customer", guard, reply: holdingsSchema },
      ({ params }) => shop.privacy.holdings(emailIn(params)),
    ),
    route(
      "GET /v1/customers/:email/export",
      { summary: "Export a customer's data as NDJSON", guard },
      ({ c, params, caller }) => sendNdjson(c, "customer", exportRecords(services, emailIn(params), caller)),
    ),
    route(
      "GET /v1/customers/:email/export.html",
      { summary: "Export a customer's data as a page that they can read", guard },
      ({ c, params, caller }) => {
        const { timezone } = shop.policies.current().policy;
        const setting = {
          shopName: shop.post.shopName(),
          timezone,
          conversation: (id: string) => services.conversation(id),
        };
        const page = copyPage(shop.privacy.copy(emailIn(params), caller), setting);
        return sendFile(c, "your-data.html", "text/html; charset=utf-8", page);
      },
    ),
    route(
      "POST /v1/customers/:email/erase",
      {
        summary: "Erase a customer's data, keeping the ledger's figures",
        guard: staffGuard(services, "admin", { freesRoom: true }),
        reply: holdingsSchema,
      },
      async ({ params, caller }) => unwrap(await shop.privacy.erase(emailIn(params), caller)),
    ),
    route(
      "GET /v1/export",
      { summary: "Export the whole shop as NDJSON, without secrets", guard: staffGuard(services, "owner") },
      ({ c, caller }) => sendNdjson(c, "handrail", exportRecords(services, null, caller)),
    ),
  ];
}
