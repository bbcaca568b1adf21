import { declaredSchema } from "../../../schema/config/own-actions.ts";
import type { OwnAction } from "../../ports/own-action.ts";
import { ownAction } from "../../tools/own-actions/transport.ts";
import type { RetailBooks } from "./books.ts";
import { addressSchema } from "./data.ts";

const part = (title: string): object => ({ type: "string", title, maxLength: 200 });

/** The benchmark's `modify_user_address`, as its shop would declare it. */
export const ACCOUNT_ADDRESS = declaredSchema.parse({
  id: "change_account_address",
  description: "Changes the default address of the customer's account. It moves no order that has been placed.",
  input: {
    address1: part("Street"),
    address2: { ...part("Flat or suite"), minLength: 0 },
    city: part("City"),
    state: part("State"),
    zip: part("ZIP code"),
    country: part("Country"),
  },
  confirm: "Make this your account's address",
});

export function accountAddressAction(books: RetailBooks): OwnAction {
  return ownAction(ACCOUNT_ADDRESS, {
    async send({ key, input }) {
      books.apply({ name: "modify_user_address", arguments: addressSchema.parse(input) });
      return { status: "succeeded", reference: key, message: null };
    },
    check: async () => [],
  });
}
