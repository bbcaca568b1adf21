import { SAMPLE_CUSTOMER } from "../../../schema/config/scenario.ts";
import type { StoredEvent } from "../../../schema/domain/events.ts";
import type { Order } from "../../../schema/domain/order.ts";

export const SAMPLE_ADDRESS = {
  name: SAMPLE_CUSTOMER.name,
  line1: "1 Sample Street",
  city: "Sampleton",
  postalCode: "10001",
};

const NEW_ADDRESS = { ...SAMPLE_ADDRESS, line1: "2 Example Road", city: "Exampleville", postalCode: "20002" };

const EMAIL = /[\p{L}\p{M}\p{N}._%+&#=/'’-]{1,64}[@＠][\p{L}\p{M}\p{N}.．-]{1,253}[.．]\p{L}{2,}/gu;
const PHONE = /\+?\(?\d(?:[ ().-]{0,2}\d){8,14}/g;
/** Scripts that put no spaces between words have no edges to look for. */
const WORD = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]`;

/** Replaces every email address and phone number, and the names and addresses that the orders and proposals hold, and `typed`. */
export function anonymiser(orders: Order[], events: StoredEvent[], typed: string[] = []): (text: string) => string {
  const samples = new Map<string, string>();
  const add = (real: string | null, sample: string): void => {
    if (real && real.length > 1 && !samples.has(real.toLowerCase())) samples.set(real.toLowerCase(), sample);
  };
  const known = [
    ...orders.map(({ address }) => ({ address, sample: SAMPLE_ADDRESS })),
    ...events.flatMap((event) => (event.type === "proposal" ? [{ address: event.address, sample: NEW_ADDRESS }] : [])),
  ];
  const names = [...orders.map(({ customerName }) => customerName), ...known.map(({ address }) => address?.name)];
  for (const name of names) {
    if (!name) continue;
    add(name, SAMPLE_CUSTOMER.name);
    for (const part of name.split(/\s+/)) add(part, "Sample");
  }
  for (const { address, sample } of known) {
    if (!address) continue;
    for (const part of ["line1", "city", "postalCode"] as const) add(address[part], sample[part]);
    add(address.line2, "Unit 1");
  }
  for (const text of typed) add(text, "Sample");
  const literals = [...samples.keys()]
    .sort((a, b) => b.length - a.length)
    .map((real) => real.replaceAll(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const pattern = new RegExp(`(?<!${WORD})(?:${literals.join("|")})(?!${WORD})`, "giu");
  const holdsOrderNumber = (digits: string): boolean => orders.some(({ number }) => number === digits);

  return (text) =>
    text
      .split(EMAIL)
      .map((part) => part.replaceAll(PHONE, (digits) => (holdsOrderNumber(digits) ? digits : "555-0100")))
      .map((part) =>
        literals.length > 0 ? part.replaceAll(pattern, (real) => samples.get(real.toLowerCase()) ?? "Sample") : part,
      )
      .join(SAMPLE_CUSTOMER.email);
}
