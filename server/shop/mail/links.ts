import { z } from "zod";
import type { Config } from "../../../schema/config/config.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { seal, unseal } from "../../outbox/seal.ts";
import { languageOf } from "../../texts/say.ts";

const addressed = z.strictObject({ conversationId: z.string(), email: z.string() });

/** What each page's link holds. They are strict, so that no link opens another's page. */
const TARGETS = {
  chat: addressed,
  confirm: addressed.extend({ proposalId: z.string(), cameBy: z.enum(["mail", "assistant"]) }),
  /** `seq` is the event that asked for the proof. */
  verify: addressed.extend({ seq: z.int() }),
};

export type LinkPage = keyof typeof TARGETS;
export type LinkTarget<Page extends LinkPage> = z.infer<(typeof TARGETS)[Page]>;

/** The links in customers' mail. Each is sealed, names the address that it went to, and is stored nowhere. */
export class Links {
  /** Null when none can be made. The demo's mail goes no further than its own inbox, which completes a bare path. */
  readonly base: string | null;
  readonly #secret: string;

  constructor({ publicUrl, demo }: Config, secret: string) {
    this.base = publicUrl?.replace(/\/+$/, "") ?? (demo ? "" : null);
    this.#secret = secret;
  }

  to<Page extends LinkPage>(page: Page, target: LinkTarget<Page>, locale: string): string | null {
    const link = encodeURIComponent(seal(this.#secret, JSON.stringify(target)));
    // In the fragment, which reaches no server's log.
    return this.base === null ? null : `${this.base}/${page}?locale=${languageOf(locale).lang}#${link}`;
  }

  read<Page extends LinkPage>(page: Page, link: string): Result<LinkTarget<Page>, "invalid_link"> {
    const read = TARGETS[page].safeParse(JSON.parse(unseal(this.#secret, link) ?? "null"));
    if (!read.success) return fail("invalid_link", "This link is incomplete or no longer works.");
    return ok(read.data as LinkTarget<Page>);
  }
}
