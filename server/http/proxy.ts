import type { MiddlewareHandler } from "hono";
import { z } from "zod";
import type { HttpEnv } from "./route.ts";
import type { Services } from "./services.ts";

const ADDRESS_HEADERS = ["x-forwarded-for", "forwarded", "x-real-ip"];
const ipSchema = z.union([z.ipv4(), z.ipv6()]);

export interface ProxyWatch {
  /** Puts the client's address in place of a trusted proxy's. */
  middleware: MiddlewareHandler<HttpEnv>;
  /** Since the start, a request has come through a proxy of which the configuration says nothing. */
  readonly unconfigured: boolean;
}

/** Each proxy appends its own peer, so only the last `proxies` entries are not the client's to choose. */
function forwardedAddress(header: string, proxies: number): string | undefined {
  const entry = header.split(",").at(-proxies)?.trim() ?? "";
  const withoutPort = entry.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  return ipSchema.safeParse(withoutPort.replace(/^::ffff:(?=\d+\.)/, "")).data;
}

export function watchProxy({ config: { trustProxy }, log }: Services): ProxyWatch {
  let unconfigured = false;
  return {
    get unconfigured(): boolean {
      return unconfigured;
    },
    middleware(c, next) {
      if (c.env.ipIsClient) return next();
      if (trustProxy) {
        c.env.ip = forwardedAddress(c.req.header("x-forwarded-for") ?? "", Number(trustProxy)) ?? c.env.ip;
      } else if (trustProxy === undefined && !unconfigured && ADDRESS_HEADERS.some((name) => c.req.header(name))) {
        unconfigured = true;
        log("warn", "A request came through a proxy, but trustProxy is not set", { traceId: c.get("traceId") });
      }
      return next();
    },
  };
}
