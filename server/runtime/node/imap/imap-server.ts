import type { ImapFlow, ImapFlowError, MailboxObject } from "imapflow";
import type { ImapConfig } from "../../../../schema/config/mail.ts";
import { withoutSecrets } from "../../../normalize/vendor-message.ts";
import type { Fetch } from "../../../ports/platform.ts";
import { passwordSecrets, passwordStep, tlsRules } from "../mail-server.ts";
import { MicrosoftApp } from "../microsoft.ts";

const IMPLICIT_TLS_PORT = 993;
const CONNECT_TIMEOUT_MS = 15_000;
/** Longer than the reader's longest wait, so only a dead connection is silent for this long. */
const SILENCE_MS = 90_000;
const NAMED_FOLDERS = 5;
const WRONG_PORT = ["ECONNREFUSED", "CONNECT_TIMEOUT", "GREETING_TIMEOUT"];
/** How Exchange refuses an app that has no right to the mailbox, after it has accepted the sign-in. */
const NOT_CONNECTED = /authenticated but not connected/i;

/** Its message is a whole sentence, fit for a log and for staff. */
export class ImapFault extends Error {}

export interface OpenFolder {
  client: ImapFlow;
  folder: MailboxObject;
}

/** The configured folder on its server. */
export class ImapServer {
  readonly #config: ImapConfig;
  readonly #app: MicrosoftApp | undefined;

  constructor(config: ImapConfig, fetch: Fetch) {
    this.#config = config;
    this.#app = config.oauth && new MicrosoftApp(config.oauth, fetch);
  }

  /** Opens it read-only, so that the server itself lets nothing be changed. `ended` closes the connection. */
  async open(ended: AbortSignal): Promise<OpenFolder> {
    const { host, port, user, password, folder } = this.#config;
    const token = await this.#app?.token();
    if (token?.ok === false) throw new ImapFault(token.error.message);
    const { ImapFlow } = await import("imapflow");
    ended.throwIfAborted();
    const { required, rejectUnauthorized } = tlsRules(this.#config);
    const secure = port === IMPLICIT_TLS_PORT;
    const client = new ImapFlow({
      host,
      port,
      secure,
      doSTARTTLS: required && !secure ? true : undefined,
      tls: { rejectUnauthorized },
      auth: { user, pass: password, accessToken: token?.value },
      clientInfo: { name: "Handrail" },
      logger: false,
      disableAutoIdle: true,
      connectionTimeout: CONNECT_TIMEOUT_MS,
      greetingTimeout: CONNECT_TIMEOUT_MS,
      socketTimeout: SILENCE_MS,
    });
    // The connection closes too, which fails the command under way or the next.
    client.on("error", () => {});
    ended.addEventListener("abort", () => client.close(), { once: true });
    try {
      await client.connect();
      return { client, folder: await client.mailboxOpen(folder, { readOnly: true }) };
    } catch (error) {
      if (isRefusedSignIn(error as ImapFlowError)) this.#app?.expire();
      throw (error as ImapFlowError).mailboxMissing ? await this.#noSuchFolder(client) : error;
    }
  }

  /** A mail program shows folders under other names than the server's, so those are given. */
  async #noSuchFolder(client: ImapFlow): Promise<ImapFault> {
    const { host, port, folder } = this.#config;
    const lastPart = folder.toLowerCase().split(/[/.]/).at(-1) ?? "";
    const paths = (await client.list()).map(({ path }) => path);
    const alike = paths.filter((path) => path.toLowerCase().endsWith(lastPart));
    const names = [...new Set([...alike, ...paths])].slice(0, NAMED_FOLDERS).map((path) => `"${path}"`);
    return new ImapFault(
      `The IMAP server ${host}:${port} has no folder "${folder}". Set mail.inbound.imap.folder to one that it has, such as ${names.join(", ")}.`,
    );
  }

  /** The cause of anything that the client threw, and the step that mends it where that is known. */
  describe(thrown: unknown): string {
    if (thrown instanceof ImapFault) return thrown.message;
    const error = thrown as ImapFlowError;
    const { host, port } = this.#config;
    const server = `The IMAP server ${host}:${port}`;
    const secrets = [...passwordSecrets(this.#config), ...(this.#app?.secrets ?? [])];
    const said = withoutSecrets(error.responseText ?? error.message, secrets).replace(/\.$/, "");
    if (isRefusedSignIn(error)) {
      return `${server} refused the sign-in (${said}). ${this.#app?.missingStep("IMAP") ?? passwordStep(this.#config)}`;
    }
    const step = error.tlsFailed
      ? " TLS is required beyond this machine, and is usually on port 993."
      : port !== IMPLICIT_TLS_PORT && WRONG_PORT.includes(error.code ?? "")
        ? " Check port, which is usually 993."
        : "";
    return `${server} could not be used (${said || error.code}).${step}`;
  }
}

function isRefusedSignIn({ authenticationFailed, responseText = "" }: ImapFlowError): boolean {
  return authenticationFailed === true || NOT_CONNECTED.test(responseText);
}
