import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { StartupError } from "../../ports/startup-error.ts";

/** Above the idle time of common proxies, which otherwise reuse a socket just as it closes. */
const KEEP_ALIVE_MS = 65_000;

type Handler = (request: Request, peer: string) => Response | Promise<Response>;

export interface Listener {
  url: string;
  /** Takes no more connections, and resolves when the requests under way are answered. */
  drain(): Promise<void>;
  destroy(): void;
}

export async function listen(host: string, port: number, handle: Handler): Promise<Listener> {
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS },
    getRequestListener(
      (request, { incoming }) => handle(request, (incoming as IncomingMessage).socket.remoteAddress ?? ""),
      {
        // Replacing the global Response would break `instanceof` for what `fetch` returns.
        overrideGlobalObjects: false,
      },
    ),
  );
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new StartupError(explain((error as NodeJS.ErrnoException).code, host, port));
  }
  const shownHost = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return {
    url: `http://${shownHost}:${(server.address() as AddressInfo).port}`,
    async drain(): Promise<void> {
      const reaper = setInterval(() => server.closeIdleConnections(), 10).unref();
      await new Promise((resolve) => server.close(resolve));
      clearInterval(reaper);
    },
    destroy(): void {
      server.close();
      server.closeAllConnections();
    },
  };
}

function explain(code: string | undefined, host: string, port: number): string {
  if (code === "EADDRINUSE") return `Port ${port} is in use. Stop what holds it, or pass another with --port.`;
  if (code === "EACCES") return `This user may not listen on port ${port}. Pass one above 1023 with --port.`;
  return `Cannot listen on ${host} (${code}). --host must be an address of this machine.`;
}
