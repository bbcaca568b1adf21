import { decodeJwt } from "jose";
import { z } from "zod";
import type { OAuthConfig } from "../../../schema/config/mail.ts";
import { fail, ok, type Result } from "../../../schema/result.ts";
import type { Secrets } from "../../normalize/vendor-message.ts";
import type { Fetch } from "../../ports/platform.ts";
import { describeReply, sendWithRetries } from "../../sources/request.ts";

const SCOPE = "https://outlook.office365.com/.default";
const RENEW_EARLY_MS = 300_000;
const PERMISSIONS = { IMAP: "IMAP.AccessAsApp", SMTP: "SMTP.SendAsApp" };

const grantSchema = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.number() });
const refusalSchema = z.object({ error_codes: z.array(z.number()) });

/** By the number after AADSTS. */
const STEPS: Record<number, string> = {
  90002: "Set oauth.tenantId to the app's Directory (tenant) ID.",
  900023: "Set oauth.tenantId to the app's Directory (tenant) ID.",
  700016: "Set oauth.clientId to the Application (client) ID of an app that is registered in this tenant.",
  7000215: "Set oauth.clientSecret to the secret's Value, and not to its Secret ID.",
  7000222: "The client secret has expired. Make a new one under Certificates & secrets.",
};

/** An Entra app's sign-in to Exchange Online, by client credentials. */
export class MicrosoftApp {
  readonly #config: OAuthConfig;
  readonly #fetch: Fetch;
  #granted: { token: string; renewAt: number } | null = null;
  #asking: Promise<Result<string>> | null = null;

  constructor(config: OAuthConfig, fetch: Fetch) {
    this.#config = config;
    this.#fetch = fetch;
  }

  get secrets(): Secrets {
    return [this.#config.clientSecret, this.#granted?.token];
  }

  /** Callers at the same time share one request. */
  async token(): Promise<Result<string>> {
    if (this.#granted && Date.now() < this.#granted.renewAt) return ok(this.#granted.token);
    this.#asking ??= this.#ask().finally(() => (this.#asking = null));
    return this.#asking;
  }

  /** A token holds the permissions of its time, so a refused one is not used again. */
  expire(): void {
    if (this.#granted) this.#granted.renewAt = 0;
  }

  /** What to do when Exchange has refused the token. It says no more itself than that the sign-in failed. */
  missingStep(protocol: keyof typeof PERMISSIONS): string {
    const permission = PERMISSIONS[protocol];
    if (this.#lacks(permission)) {
      return `Give the app the application permission ${permission} of Office 365 Exchange Online, and grant admin consent.`;
    }
    const turnOn = protocol === "IMAP" ? "IMAP" : "Authenticated SMTP";
    return `In Exchange, run New-ServicePrincipal with the enterprise application's object id and Add-MailboxPermission for this mailbox, and turn on ${turnOn} for it.`;
  }

  #lacks(permission: string): boolean {
    try {
      const { roles } = decodeJwt(this.#granted?.token ?? "");
      return !(Array.isArray(roles) && roles.includes(permission));
    } catch {
      // Microsoft does not promise that a token can be read.
      return false;
    }
  }

  async #ask(): Promise<Result<string>> {
    const { baseUrl, tenantId, clientId, clientSecret } = this.#config;
    const form = { grant_type: "client_credentials", client_id: clientId, client_secret: clientSecret, scope: SCOPE };
    const reply = await sendWithRetries(this.#fetch, {
      url: `${baseUrl.replace(/\/+$/, "")}/${tenantId}/oauth2/v2.0/token`,
      headers: {},
      body: new URLSearchParams(form),
      secrets: [clientSecret],
    });
    if (!reply.ok) return fail("unavailable", `Microsoft's sign-in service ${reply.error.message}.`);
    const grant = grantSchema.safeParse(reply.value.json).data;
    if (!grant) {
      const step = STEPS[refusalSchema.safeParse(reply.value.json).data?.error_codes[0] ?? 0];
      const refusal = `Microsoft gave no access token (${describeReply(reply.value)}).`;
      return fail("refused", step ? `${refusal} ${step}` : refusal);
    }
    this.#granted = { token: grant.access_token, renewAt: Date.now() + grant.expires_in * 1000 - RENEW_EARLY_MS };
    return ok(grant.access_token);
  }
}
