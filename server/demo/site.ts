import { Hono } from "hono";
import { z } from "zod";
import type { DemoInbox } from "../../schema/api/demo-inbox.ts";
import type { Fetch } from "../ports/platform.ts";
import { type ApiId, dialects } from "./dialects.ts";
import { renderPage } from "./page/page.ts";
import type { Specimen } from "./page/specimens.ts";
import { wires } from "./wires.ts";

const recordSchema = z.record(z.string(), z.unknown());

const FIRST_LANGUAGE = /^[a-z]{2,3}(-[a-z\d]+)*/i;

const BARE_LINK = /^\/(chat|confirm|verify)\?/gm;

/** Orders from the "try this" list, so that a refund made in the chat shows on the page. */
const SPECIMEN_ORDERS: Record<ApiId, string> = { webshop: "1001", marketplace: "2001", warehouse: "3001" };

interface SiteOptions {
  /** Where the demo backend answers. */
  baseUrl: string;
  fetch: Fetch;
  guided: boolean;
}

export function createDemoSite({ baseUrl, fetch, guided }: SiteOptions): Hono {
  const app = new Hono();

  function readSpecimens(): Promise<Specimen[]> {
    return Promise.all(
      dialects.map(async (dialect) => {
        const { orders, envelope, names } = wires[dialect.id];
        const path = `/${dialect.id}${orders}/${SPECIMEN_ORDERS[dialect.id]}`;
        const reply = recordSchema.parse(await (await fetch(baseUrl + path)).json());
        return { dialect, path, names, order: envelope ? recordSchema.parse(reply[envelope]) : reply };
      }),
    );
  }

  app.get("/", async (context) => {
    const [locale = "en"] = FIRST_LANGUAGE.exec(context.req.header("Accept-Language") ?? "") ?? [];
    const page = renderPage({ guided, locale, specimens: await readSpecimens() });
    return context.html(page, 200, { Vary: "Accept-Language" });
  });
  app.get("/demo/inbox", async (context) => {
    const { items } = (await (await fetch(`${baseUrl}/inbox`)).json()) as DemoInbox;
    // With no `publicUrl` the demo mails a bare path, which leads to wherever its inbox is read.
    const { origin } = new URL(context.req.url);
    const mails = items.map((mail) => ({ ...mail, text: mail.text.replace(BARE_LINK, (path) => origin + path) }));
    return context.json({ items: mails } satisfies DemoInbox, 200, { "Cache-Control": "no-store" });
  });
  return app;
}
