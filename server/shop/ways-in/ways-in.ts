import { type ImapCursor, imapCursorSchema } from "../../../schema/stored/imap-cursor.ts";
import type { ShopContext } from "../context.ts";
import { readSetting, type SettingName, writeSetting } from "../setting-rows.ts";

/** What the ways in for mail keep between mails: how far they have read, and why they cannot. */
export class WaysIn {
  /** In memory, as the store may be what fails. */
  imapFault: string | null = null;
  readonly #context: ShopContext;

  constructor(context: ShopContext) {
    this.#context = context;
    const inbound = context.config.mail?.inbound;
    // While IMAP is off, people answer the mailbox. Their mail must not be answered again when it is turned on.
    if (!inbound?.imap) this.#write("imapCursor", "");
    if (!inbound?.resend) this.noteResendFault(null);
  }

  imapCursor(): ImapCursor | null {
    const stored = this.#read("imapCursor");
    return stored ? imapCursorSchema.parse(JSON.parse(stored)) : null;
  }

  saveImapCursor(cursor: ImapCursor): void {
    this.#write("imapCursor", JSON.stringify(cursor));
  }

  noteResendFault(cause: string | null): void {
    this.#write("resendFault", cause ?? "");
  }

  /** Why mail is not coming in, for the console. */
  fault(): string | null {
    return this.imapFault ?? (this.#read("resendFault") || null);
  }

  #read(name: SettingName): string {
    return readSetting(this.#context.platform.db, name) ?? "";
  }

  #write(name: SettingName, value: string): void {
    if (value !== this.#read(name)) writeSetting(this.#context.platform.db, name, value);
  }
}
