import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";

/** A server that hears only of whole requests. A Handrail that is killed as it sends one leaves it cut short. */
export function serveWhole(
  handle: (request: IncomingMessage, response: ServerResponse, body: string) => unknown,
): Server {
  return createServer((request, response) =>
    text(request).then(
      (body) => handle(request, response, body),
      () => response.destroy(),
    ),
  );
}
