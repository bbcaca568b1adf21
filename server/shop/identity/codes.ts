import { createHmac, randomInt } from "node:crypto";
import { eq, lte, min } from "drizzle-orm";
import { canonicalEmail, type VerifiedCustomer } from "../../../schema/customer.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { codes } from "../../../schema/tables/shop/identity.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { ShopApi } from "../../ports/shop-api.ts";
import type { ShopContext, Timed } from "../context.ts";
import { sameSecret } from "../digest.ts";
import type { Limits } from "../limits.ts";
import { codeMail } from "./code-mail.ts";
import { admitCustomer } from "./customers.ts";

const LIFETIME_MINUTES = 10;

const INVALID = fail("invalid_code", "That code is wrong or has expired.");

interface Parts {
  secret: string;
  canMail: boolean;
  limits: Limits;
  outbox: Outbox;
}

/** Verification by a mailed code. It never asks whether an address has orders, so no answer can reveal that. */
export class Codes implements Timed {
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  /** Replaces the conversation's earlier code. The mail goes from the outbox, after this has returned. */
  send(request: Parameters<ShopApi["sendCode"]>[0]): Result<null, "rate_limited" | "mail_unavailable"> {
    const { db, now, transaction } = this.#context.platform;
    const { canMail, limits, outbox } = this.#parts;
    if (!canMail) return fail("mail_unavailable", "This shop has not set up mail, so it cannot send a code.");
    const { conversationId, locale, ip } = request;
    const email = canonicalEmail(request.email);
    return transaction(() => {
      const allowed = limits.take(["codesPerAddress", email], ["codesPerIp", ip]);
      if (!allowed.ok) return allowed;
      this.#discard(conversationId);
      const code = String(randomInt(1_000_000)).padStart(6, "0");
      const expiresAt = now() + LIFETIME_MINUTES * 60_000;
      const deliveryId = outbox.enqueueMail({ to: email, ...codeMail(locale, code, LIFETIME_MINUTES) }, expiresAt);
      const digest = this.#digest(conversationId, email, code);
      db.insert(codes).values({ conversationId, email, digest, deliveryId, expiresAt }).run();
      this.#context.rearm();
      return ok(null);
    });
  }

  /** Once an address has used up its guesses, even the right code is refused. */
  check(conversationId: string, code: string): Result<VerifiedCustomer, "invalid_code" | "rate_limited"> {
    const { db, now, transaction } = this.#context.platform;
    const { limits } = this.#parts;
    return transaction(() => {
      const sent = db.select().from(codes).where(eq(codes.conversationId, conversationId)).get();
      if (!sent || sent.expiresAt <= now()) return INVALID;
      const allowed = limits.check(["guessesPerAddress", sent.email]);
      if (!allowed.ok) return allowed;
      if (!sameSecret(this.#digest(conversationId, sent.email, code), sent.digest)) {
        limits.take(["guessesPerAddress", sent.email]);
        return INVALID;
      }
      this.#discard(conversationId);
      return ok(admitCustomer(this.#context, { verifiedBy: "code", email: sent.email }));
    });
  }

  nextDue(): number | null {
    return (
      this.#context.platform.db
        .select({ at: min(codes.expiresAt) })
        .from(codes)
        .get()?.at ?? null
    );
  }

  runDue(): void {
    const { db, now } = this.#context.platform;
    db.delete(codes).where(lte(codes.expiresAt, now())).run();
  }

  #discard(conversationId: string): void {
    const old = this.#context.platform.db
      .delete(codes)
      .where(eq(codes.conversationId, conversationId))
      .returning()
      .get();
    if (old) this.#parts.outbox.remove(old.deliveryId);
  }

  /** Keyed, because a million codes are too few for a plain hash. */
  #digest(conversationId: string, email: string, code: string): string {
    const message = JSON.stringify(["code", conversationId, email, code]);
    return createHmac("sha256", this.#parts.secret).update(message).digest("base64url");
  }
}
