import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { serveWhole } from "./serve.ts";

test("a request that is cut short is dropped, and the next is served", async () => {
  const bodies = [];
  const server = serveWhole((_request, response, body) => response.end(String(bodies.push(body))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as { port: number };

  const socket = connect(port, "127.0.0.1");
  socket.write("POST / HTTP/1.1\r\nHost: shop\r\nContent-Length: 9\r\n\r\nhalf");
  const [, response] = await once(server, "request");
  socket.destroy();
  await once(response, "close");

  await fetch(`http://127.0.0.1:${port}`, { method: "POST", body: "whole" });
  expect(bodies).toEqual(["whole"]);
});
