import type { OrderSource } from "../ports/order-source.ts";
import type { Log } from "../ports/platform.ts";

const READS = ["listOrders", "findOrders", "getOrder", "listRefunds", "findProducts", "quoteRefund"] as const;

type AnyRead = (...args: never[]) => ReturnType<NonNullable<OrderSource[(typeof READS)[number]]>>;

/** Makes a source log each failure. Customers and the model are told only that it is down, so nobody else sees why. */
export function logFailures(source: OrderSource, log: Log): OrderSource {
  for (const call of READS) {
    const read: AnyRead | undefined = source[call]?.bind(source);
    if (!read) continue;
    const logged = async (...args: never[]): Promise<unknown> => {
      const result = await read(...args);
      if (!result.ok)
        log("warn", "A source could not be read", { source: source.id, call, cause: result.error.message });
      return result;
    };
    Object.assign(source, { [call]: logged });
  }
  const write = source.write.bind(source);
  source.write = async (key, action, ...rest) => {
    const outcome = await write(key, action, ...rest);
    const { status, message: cause } = outcome;
    if (status === "failed" || status === "unknown") {
      log("error", "A source did not confirm a write", { source: source.id, kind: action.kind, key, status, cause });
    }
    return outcome;
  };
  return source;
}
