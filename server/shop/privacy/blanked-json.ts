// Stored JSON as it stands once its customer is erased.

import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { ACCOUNT_SOURCE } from "../../../schema/domain/own-actions/account.ts";

/** An own action's input can hold anything, such as a new address. Its title stays. */
export function withoutOwnValues(json: SQL): SQL {
  return sql`json_replace(${json}, '$.own.values', json('[]'), '$.own.sentence', '', '$.own.about', '', '$.own.customerId', '')`;
}

/** An account's id is its customer's address. `path` leads to the order's reference. */
export function withAccountAs(json: SQL, path: string, pseudonym: string): SQL {
  return sql`iif(${json} ->> ${`${path}.source`} = ${ACCOUNT_SOURCE}, json_set(${json}, ${`${path}.id`}, ${pseudonym}), ${json})`;
}

export function withoutCustomer(action: SQLWrapper, pseudonym: string): SQL {
  return withoutOwnValues(sql`json_set(${withAccountAs(sql`${action}`, "$.order", pseudonym)}, '$.address', null)`);
}
