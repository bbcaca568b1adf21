import { createHmac, randomInt } from "node:crypto";
import { and, eq, gt, lte, min, ne, type SQL } from "drizzle-orm";
import type { CodeLength } from "../../../schema/api/widget.ts";
import { canonicalEmail, type VerifiedCustomer } from "../../../schema/domain/customer.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import { codes } from "../../../schema/tables/shop/identity.ts";
import type { Outbox } from "../../outbox/outbox.ts";
import type { ShopContext, Timed } from "../context.ts";
import { sameSecret } from "../digest.ts";
import type { Counter, Limits } from "../limits.ts";
import { codeMail } from "./code-mail.ts";
import { admitCustomer } from "./customers.ts";

const LIFETIME_MINUTES = 10;

/** An address has six-digit codes until this many wrong guesses in an hour, from all networks together. */
const GUESSES_AT_SHORT_CODES = 5;

/** A guess is tried against all of a chat's codes, so further ones are long. */
const SHORT_CODES_PER_CHAT = 5;

const INVALID = fail("invalid_code", "That code is wrong or has expired.");

export interface CodeRequest {
  conversationId: string;
  email: string;
  locale: string;
  ip: string;
  /** The mail says that an assistant has asked, and what the code would let it do. */
  forAssistant?: true;
}

interface Parts {
  secret: string;
  canMail: boolean;
  limits: Limits;
  outbox: Outbox;
  shopName(): string;
}

type SentCode = typeof codes.$inferSelect;

function guessesAt(email: string, ip: string): Counter[] {
  return [
    ["guessesPerAddressAndIp", email, ip],
    ["guessesPerAddress", email],
  ];
}

/** Verification by a mailed code. It never asks whether an address has orders, so no answer can reveal that. */
export class Codes implements Timed {
  readonly #context: ShopContext;
  readonly #parts: Parts;

  constructor(context: ShopContext, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  /** Earlier codes to the same address stay good, as mail arrives out of order. It succeeds once the mail is taken. */
  async send(request: CodeRequest): Promise<Result<CodeLength, "rate_limited" | "mail_unavailable">> {
    const { db, now, transaction } = this.#context.platform;
    const { canMail, limits, outbox } = this.#parts;
    if (!canMail) return fail("mail_unavailable", "This shop has not set up mail, so it cannot send a code.");
    const { conversationId, locale, ip } = request;
    const email = canonicalEmail(request.email);
    const ofAddress: Counter[] = [
      ["codesPerAddressAndIp", email, ip],
      ["codesPerAddress", email],
    ];
    const made = transaction(() => {
      const allowed = limits.take(...ofAddress, ["codesPerIp", ip]);
      if (!allowed.ok) return allowed;
      this.#discard(and(eq(codes.conversationId, conversationId), ne(codes.email, email)));
      const isShort = !this.#isBeingGuessed(email) && this.#unexpired(conversationId).length < SHORT_CODES_PER_CHAT;
      const digits = isShort ? 6 : 12;
      const code = String(randomInt(10 ** digits)).padStart(digits, "0");
      const expiresAt = now() + LIFETIME_MINUTES * 60_000;
      const mail = codeMail(locale, this.#parts.shopName(), code, LIFETIME_MINUTES, request.forAssistant);
      const deliveryId = outbox.enqueueMail({ to: email, ...mail }, expiresAt);
      const digest = this.#digest(conversationId, email, code);
      db.insert(codes).values({ conversationId, email, digest, digits, deliveryId, expiresAt }).run();
      this.#context.rearm();
      return ok({ digits, deliveryId } as const);
    });
    if (!made.ok) return made;
    const { digits, deliveryId } = made.value;
    if (await outbox.sendPromptly(deliveryId, email)) return ok({ digits });
    // Trying during an outage must not lock the address out once mail is back.
    transaction(() => {
      this.#discard(and(eq(codes.conversationId, conversationId), eq(codes.deliveryId, deliveryId)));
      limits.giveBack(...ofAddress);
    });
    return fail("mail_unavailable", "The code could not be mailed. Try again shortly, or ask for a person.");
  }

  /** A network that has used up its guesses for an address is refused the right code too. */
  check(conversationId: string, code: string, ip: string): Result<VerifiedCustomer, "invalid_code" | "rate_limited"> {
    const { limits } = this.#parts;
    return this.#context.platform.transaction(() => {
      const sent = this.#unexpired(conversationId);
      const email = sent[0]?.email;
      if (email === undefined) return INVALID;
      const guesses = guessesAt(email, ip);
      const allowed = limits.check(...guesses);
      if (!allowed.ok) return allowed;
      if (!this.#isAmong(sent, code)) {
        limits.take(...guesses);
        if (this.#isBeingGuessed(email)) this.#endShortCodes(email);
        return INVALID;
      }
      this.#discard(eq(codes.conversationId, conversationId));
      return ok(admitCustomer(this.#context, { verifiedBy: "code", email }));
    });
  }

  /**
   * Which of a sentence's numbers is the chat's code, if any. The others may be order numbers, so they lock nobody out.
   * They have a small allowance of their own, or a sentence would be a way to guess for free.
   */
  recognise(conversationId: string, numbers: string[], ip: string): string | null {
    const { limits } = this.#parts;
    return this.#context.platform.transaction(() => {
      const sent = this.#unexpired(conversationId);
      const email = sent[0]?.email;
      if (email === undefined) return null;
      for (const number of numbers) {
        if (!limits.check(["numbersPerAddress", email], ...guessesAt(email, ip)).ok) break;
        if (this.#isAmong(sent, number)) return number;
        limits.take(["numbersPerAddress", email]);
      }
      return null;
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

  #unexpired(conversationId: string): SentCode[] {
    const { db, now } = this.#context.platform;
    return db
      .select()
      .from(codes)
      .where(and(eq(codes.conversationId, conversationId), gt(codes.expiresAt, now())))
      .all();
  }

  #isAmong(sent: SentCode[], code: string): boolean {
    return sent.some(
      ({ conversationId, email, digest }) =>
        digest !== null && sameSecret(this.#digest(conversationId, email, code), digest),
    );
  }

  #isBeingGuessed(email: string): boolean {
    return this.#parts.limits.hasCounted(["guessesPerAddress", email], GUESSES_AT_SHORT_CODES);
  }

  /** Long ones are left, or a stranger could end each code that the owner asks for. */
  #endShortCodes(email: string): void {
    const short = and(eq(codes.email, email), eq(codes.digits, 6));
    const ended = this.#context.platform.db.update(codes).set({ digest: null }).where(short).returning().all();
    for (const { deliveryId } of ended) this.#parts.outbox.remove(deliveryId);
  }

  #discard(which: SQL | undefined): void {
    const old = this.#context.platform.db.delete(codes).where(which).returning().all();
    for (const { deliveryId } of old) this.#parts.outbox.remove(deliveryId);
  }

  /** Keyed, because a million codes are too few for a plain hash. */
  #digest(conversationId: string, email: string, code: string): string {
    const message = JSON.stringify(["code", conversationId, email, code]);
    return createHmac("sha256", this.#parts.secret).update(message).digest("base64url");
  }
}
