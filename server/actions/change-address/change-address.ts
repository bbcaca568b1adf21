import { z } from "zod";
import { type Address, addressSchema } from "../../../schema/domain/order.ts";
import { fail, ok } from "../../../schema/result.ts";
import type { Hold } from "../../../schema/stored/case-inputs.ts";
import type { Capabilities } from "../../ports/order-source.ts";
import { type Behaviour, DONE, toolSpec } from "../behaviour.ts";
import { orderId } from "../inputs.ts";
import { beforePacking } from "../unshipped.ts";
import { readNewAddress } from "./new-address.ts";
import { readTypedCountry } from "./typed-country.ts";

/** Models often send a postal code as a number, and null for a part that an address lacks. */
const part = (schema: z.ZodString): z.ZodType<string> =>
  z.preprocess((value) => (typeof value === "number" ? String(value) : (value ?? "")), schema.max(200));

const required = part(z.string().trim().min(1, "Must not be blank: ask the customer for it"));
const optional = part(z.string().trim());

const fold = (text: string): string => text.trim().toUpperCase();

function byMove(from: Address | null, to: Address, can: Capabilities | undefined): Hold | null {
  const countryOf = ({ country }: Address): string => readTypedCountry(country) ?? fold(country);
  if (!from || countryOf(from) !== countryOf(to)) return { cause: "new_country" };
  // WooCommerce spells Berlin DE-BE.
  const regionOf = ({ region }: Address): string => fold(region).replace(`${countryOf(to)}-`, "");
  return can?.recalculatesTax && regionOf(from) !== regionOf(to) ? { cause: "new_region" } : null;
}

export const changeAddress: Behaviour = {
  tool: toolSpec({
    description:
      "Proposes a new delivery address for an order whose status is `paid` or `unpaid`. It replaces the whole " +
      "address, so for a correction, copy the parts that stay from the order. For a move, copy only the name. Never " +
      "invent a part: ask for a missing street, city or country. It is not for an account's or a billing address. A " +
      "parcel that has shipped is for staff to take up with the carrier.",
    input: z.object({
      order_id: orderId,
      address: z.object({
        name: optional.describe("The recipient. Keep the order's unless the customer names another."),
        line1: required.describe("Street and number."),
        line2: optional.describe('Flat, suite or floor, or "".'),
        city: required,
        region: optional.describe('State, province or county, or "".'),
        postalCode: optional.describe('"" only where the country has none.'),
        country: required.describe('Its two-letter code, such as "US".'),
      }),
    }),
    request: ({ address }) => ({ kind: "change_address", address }),
  }),
  settle(order, request, isWaiting) {
    if (!("address" in request)) return ok(request);
    const name = request.address.name || order.address?.name || order.customerName || "";
    const read = readNewAddress({ ...request.address, name }, order, isWaiting);
    if (read.ok) return ok({ ...request, address: read.value });
    return fail(read.error.code === "unchanged" ? "not_allowed" : "invalid_input", read.error.message);
  },
  possibleIn: beforePacking,
  otherwise: "The address can be changed only while the order is paid or unpaid, and none of it has been packed.",
  price: ({ base }) => ok(base),
  hold: (order, request, can) => ("address" in request ? byMove(order.address, request.address, can) : null),
  observe: (order, { action }) =>
    addressSchema.keyof().options.every((part) => order.address?.[part] === action.address?.[part]) ? DONE : null,
  guided: {
    cue: /\b(?:address|post ?code|postal code|zip|i(?:'ve| have)? moved|redirect)\b/i,
    impossible: "guided.impossible.change_address",
  },
};
