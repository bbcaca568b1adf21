import type { Server } from "node:http";
import type { Fetch } from "../../server/ports/platform.ts";

/** A `fetch` that hands each request straight to a stand-in's listener. The reply arrives whole, when it ends. */
export function withoutSocket(server: Server): Fetch {
  return (input, init = {}) =>
    new Promise((resolve, reject) => {
      const { pathname, search } = new URL(String(input));
      const incoming = {
        method: init.method,
        url: pathname + search,
        headers: Object.fromEntries(new Headers(init.headers)),
        async *[Symbol.asyncIterator]() {
          yield init.body ?? "";
        },
      };
      let head: ResponseInit = {};
      let body = "";
      server.emit("request", incoming, {
        writeHead(status: number, headers: Record<string, string>) {
          head = { status, headers };
        },
        write(chunk: string, written: () => void) {
          body += chunk;
          written();
        },
        end: (chunk = "") => resolve(new Response(body + chunk, head)),
        destroy: () => reject(new TypeError("fetch failed")),
      });
    });
}
