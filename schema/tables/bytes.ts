import { customType } from "drizzle-orm/sqlite-core";

/** One driver reads a Buffer and the other an ArrayBuffer. */
export const bytes = customType<{ data: Uint8Array<ArrayBuffer>; driverData: ArrayLike<number> }>({
  dataType: () => "blob",
  fromDriver: (stored) => new Uint8Array(stored),
});

/** Within a stored value's limit, and a multiple of three, so that the parts' base64 can be joined. */
export const PART_BYTES = 999_999;

/** At least one part, even of nothing. Each is copied only when it is asked for. */
export function* inParts(whole: Uint8Array): Generator<Uint8Array<ArrayBuffer>> {
  for (let at = 0; at === 0 || at < whole.length; at += PART_BYTES) {
    yield new Uint8Array(whole.subarray(at, at + PART_BYTES));
  }
}
