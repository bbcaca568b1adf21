import { sql } from "drizzle-orm";
import { contactsUnreadBelow, setContactsUnreadBelow } from "../../shop/privacy/earlier-contacts.ts";
import type { Storage } from "../migrate.ts";

/** Does all the work of `EarlierContacts` in one statement, as Node has every store in one file. */
export function migrateEarlierContacts({ db, transaction }: Omit<Storage, "disk">): void {
  if (contactsUnreadBelow(db) === 0) return;
  transaction(() => {
    db.run(sql`
      insert or ignore into chat_addresses (conversation_id, email, at)
      select id, contact_email, active_at from conversations where contact_email is not null`);
    setContactsUnreadBelow(db, 0);
  });
}
