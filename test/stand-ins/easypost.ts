import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createShipments, type Reply } from "./easypost-shipments.ts";
import { serveWhole } from "./serve.ts";

const API_KEY = "stand-in-easypost-key";

/** EasyPost's trackers and shipments on loopback. As in EasyPost's test mode, every create makes a new tracker. */
export async function startEasyPost() {
  const parcels = new Map<string, object>();
  const created: string[] = [];
  const requests: string[] = [];
  const failures: number[] = [];
  const shipments = createShipments();
  let intercept: ((call: string, carryOut: () => Reply) => Reply | "drop") | null = null;

  function answer(call: string, authorization: string | undefined, body: string): [number, object] {
    const refuse = (status: number): [number, object] => [
      status,
      { error: { code: "REFUSED", message: `Refused for the key ${API_KEY}`, errors: [] } },
    ];
    const tracker = (index: number) => ({ id: `trk_${index}`, object: "Tracker", ...parcels.get(created[index]) });
    if (authorization !== `Basic ${btoa(`${API_KEY}:`)}`) return refuse(401);
    const failure = failures.shift();
    if (failure) return refuse(failure);
    if (call.includes(" /v2/shipments")) return shipments.answer(call, body ? JSON.parse(body) : undefined);
    if (call.startsWith("GET /v2/trackers?")) return [200, { trackers: [], has_more: false }];
    const index = Number(/^GET \/v2\/trackers\/trk_(\d+)$/.exec(call)?.[1]);
    if (created[index]) return [200, tracker(index)];
    if (call !== "POST /v2/trackers") return refuse(404);
    const { tracking_code, carrier = "USPS" } = JSON.parse(body).tracker;
    if (carrier !== "USPS" || !parcels.has(tracking_code)) return refuse(422);
    return [200, tracker(created.push(tracking_code) - 1)];
  }

  const server = serveWhole((request, response, body) => {
    const call = `${request.method} ${request.url}`;
    requests.push(call);
    const carryOut = () => answer(call, request.headers.authorization, body);
    const answered = intercept ? intercept(call, carryOut) : carryOut();
    if (answered === "drop") return void response.destroy();
    const [status, reply] = answered;
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    /** The `tracking` part of a configuration. */
    config: { type: "easypost", apiKey: API_KEY, baseUrl, insecure: false } as const,
    /** The numbers that were billed. */
    created,
    requests,
    shipments,
    /** Stands before every call. It may carry the call out and still `drop` the connection. */
    intercept(next: typeof intercept): void {
      intercept = next;
    },
    /** Each scan is a status and a time. The last one gives the tracker's status. */
    setScans(number: string, scans: [string, string][], extra: object = {}): void {
      const tracking_location = { city: "Sampleton", state: "CA", country: null };
      const tracking_details = scans.map(([status, datetime]) => ({
        status,
        datetime,
        message: status,
        tracking_location,
      }));
      parcels.set(number, {
        tracking_code: number,
        status: scans.at(-1)?.[0] ?? "unknown",
        tracking_details,
        ...extra,
      });
    },
    failNext: (...statuses: number[]) => void failures.push(...statuses),
    async close(): Promise<void> {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
