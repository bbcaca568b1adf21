// A strict stand-in for a shop's order API, on the default paths of an `http` source.

import { once } from "node:events";
import type { IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { z } from "zod";
import { configSchema } from "../../schema/config/config.ts";
import type { HttpSourceConfig } from "../../schema/config/sources/http.ts";
import type { RawOrder, RawProduct } from "../../schema/domain/raw-order.ts";
import {
  bodySchema,
  paidBack,
  spell,
  toMinor,
  type Unit,
  type Write,
  type WriteKind,
  withWrites,
} from "./order-api/books.ts";
import { serveWhole } from "./serve.ts";
import { withoutSocket } from "./without-socket.ts";

const AUTHORIZATION = "Bearer stand-in-order-token";
const ORDER_PATH =
  /^\/api\/orders\/([^/]+)(?:\/(refunds|cancel|address|returns|exchanges|credits|replacements|removals))?$/;

export interface OrderApiOptions {
  orders?: RawOrder[];
  products?: RawProduct[];
  money?: Unit;
  /** A repeated key gets its first answer. By default it is paid again. */
  idempotent?: boolean;
  /** By default it pays whatever is asked, so that a test can catch an overpayment. */
  refusesOverpayment?: boolean;
  /** False: `GET /orders/{id}/refunds` answers 404. */
  listsRefunds?: boolean;
}

export interface RecordedRequest {
  method: string;
  /** With its query, as it was sent, without the base path. */
  path: string;
  headers: IncomingHttpHeaders;
  body: unknown;
}

interface Reply {
  status: number;
  /** A string is sent as it is, anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

/** `drop` and `error` (a 500) change nothing; the `pay_then_` faults apply the write first. */
type Fault = "drop" | "error" | Reply;
type WriteFault = Fault | "refuse" | "pending" | "pay_then_drop" | "pay_then_error" | "pay_then_hang";

export type OrderApi = Awaited<ReturnType<typeof startOrderApi>>;

export async function startOrderApi(options: OrderApiOptions = {}) {
  const { money = "major", idempotent = false, refusesOverpayment = false, listsRefunds = true } = options;
  const readFaults: Fault[] = [];
  const writeFaults: WriteFault[] = [];
  const holds: { method: string; arrive: () => void; released: Promise<void> }[] = [];
  let visibleWrites = Number.POSITIVE_INFINITY;

  const server = serveWhole(async (incoming, outgoing, sent) => {
    const { method = "", url = "", headers } = incoming;
    const request = { method, path: url.replace(/^\/api/, ""), headers, body: parseJson(sent) };
    api.requests.push(request);
    const held = holds.findIndex((hold) => hold.method === method);
    for (const hold of held < 0 ? [] : holds.splice(held, 1)) {
      hold.arrive();
      await hold.released;
    }
    const reply = api.down ? "drop" : answer(request, new URL(url, api.url));
    if (reply === "hang") return;
    if (reply === "drop") return void outgoing.destroy();
    const { status, body = {}, headers: extra } = reply === "error" ? { status: 500 } : reply;
    outgoing.writeHead(status, { "content-type": "application/json", ...extra });
    outgoing.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const api = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/api`,
    fetch: withoutSocket(server),
    /** As they were before any write. Tests may add to them and edit them. */
    orders: options.orders ?? [],
    products: options.products ?? [],
    requests: [] as RecordedRequest[],
    /** The books: every write that was taken. Set a `status` to settle a pending one. */
    writes: [] as Write[],
    /** Requests that broke the contract, each with the reason. */
    violations: [] as string[],
    /** While true, every connection is dropped. */
    down: false,
    /** While true, a list holds everybody's orders, as a fuzzy search can. */
    listsForeignOrders: false,
    /** The minor units by which a new address changes the order's total, as tax is worked out again. */
    taxOnMove: (): number => 0,

    /** While true, a removal lowers the order's quantities and total. Otherwise it shows as a refund does. */
    editsOrders: false,

    /** An entry for the configuration's `sources`. */
    config(overrides: Partial<HttpSourceConfig> = {}): HttpSourceConfig {
      const source = { id: "shop", type: "http", baseUrl: api.url, headers: { Authorization: AUTHORIZATION } };
      return configSchema.parse({ sources: [{ ...source, money, idempotent, ...overrides }] }).sources[0];
    },
    refunds: (orderId?: string): Write[] => writesOf(orderId).filter(({ kind }) => kind === "refunds"),
    /** No money moves for these, and the order shows no sign of them. */
    credits: (orderId?: string): Write[] => writesOf(orderId).filter(({ kind }) => kind === "credits"),
    /** Minor units paid back, or on their way, by refunds and cancellations. */
    paidBack: (orderId?: string): number => paidBack(writesOf(orderId)),
    /** A refund made in the shop's own admin. */
    refundElsewhere(orderId: string, minor: number, lines: Write["lines"] = [], bookedTo?: Write["bookedTo"]): Write {
      return book({ kind: "refunds", orderId, key: null, status: "succeeded", minor, lines, bookedTo, body: {} });
    },
    /** One fault for each of the next reads. Handrail tries a read three times. */
    failReads: (...faults: Fault[]): void => void readFaults.push(...faults),
    failWrites: (...faults: WriteFault[]): void => void writeFaults.push(...faults),
    /** Stops the next such request before it has any effect, until `release`. */
    hold(method: "GET" | "POST" = "POST"): { arrived: Promise<void>; release: () => void } {
      let release = () => {};
      const released = new Promise<void>((resolve) => {
        release = resolve;
      });
      return { arrived: new Promise((arrive) => holds.push({ method, arrive, released })), release };
    },
    /** Reads show no later write until the returned function is called. */
    lagReads(): () => void {
      visibleWrites = api.writes.length;
      return () => {
        visibleWrites = Number.POSITIVE_INFINITY;
      };
    },
    /** Forgets requests, writes and faults, and keeps the orders. */
    reset(): void {
      for (const list of [api.requests, api.writes, api.violations, readFaults, writeFaults, holds]) list.length = 0;
      visibleWrites = Number.POSITIVE_INFINITY;
      api.down = false;
      api.listsForeignOrders = false;
      api.editsOrders = false;
    },
    async close(): Promise<void> {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };

  function writesOf(orderId: string | undefined, writes = api.writes): Write[] {
    return writes.filter((write) => orderId === undefined || write.orderId === orderId);
  }

  function visible(order: RawOrder): Write[] {
    return writesOf(String(order.id), api.writes.slice(0, visibleWrites));
  }

  function book(write: Omit<Write, "id">): Write {
    const booked = { id: `W${api.writes.length + 1}`, ...write };
    api.writes.push(booked);
    return booked;
  }

  function reject(request: RecordedRequest, status: number, message: string): Reply {
    api.violations.push(`${request.method} ${request.path}: ${message}`);
    return { status, body: { message } };
  }

  function answer(request: RecordedRequest, url: URL): Fault | "hang" {
    if (request.headers.authorization !== AUTHORIZATION) return reject(request, 401, "Wrong token");
    const isRead = request.method === "GET";
    const fault = isRead && readFaults.shift();
    if (fault) return fault;
    if (isRead && url.pathname === "/api/orders") return listOrders(request, url.searchParams);
    if (isRead && url.pathname === "/api/products") return listProducts(request, url.searchParams);

    const [, id, kind] = ORDER_PATH.exec(url.pathname) ?? [];
    const isKnown = isRead ? kind === undefined || kind === "refunds" : request.method === "POST" && kind;
    if (!id || !isKnown || url.search) return reject(request, 400, "No such call");
    const order = api.orders.find((candidate) => String(candidate.id) === decodeURIComponent(id));
    if (!order) return { status: 404 };
    if (!isRead) return write(request, order, kind as WriteKind);
    if (!kind) return { status: 200, body: withWrites(order, visible(order), money) };
    if (!listsRefunds) return { status: 404 };
    const refunds = visible(order).filter((write) => ["refunds", "cancel", "removals"].includes(write.kind));
    const body = refunds.map(({ id, key, minor, status, bookedTo }) => ({
      id,
      key,
      amount: spell(minor, order, money),
      status,
      lines: bookedTo?.map(({ minor, ...units }) => ({ ...units, amount: spell(minor, order, money) })),
    }));
    return { status: 200, body };
  }

  function listOrders(request: RecordedRequest, query: URLSearchParams): Reply {
    const email = query.get("email")?.toLowerCase();
    if (!email || query.size !== 1) return reject(request, 400, "Give email and nothing else");
    const found = api.orders.filter((order) => api.listsForeignOrders || order.email?.trim().toLowerCase() === email);
    return { status: 200, body: found.map((order) => withWrites(order, visible(order), money)) };
  }

  function listProducts(request: RecordedRequest, query: URLSearchParams): Reply {
    const words = query.get("query")?.toLowerCase();
    if (query.size !== 1 || (words === undefined && !query.has("id"))) return reject(request, 400, "Give query or id");
    const matches = ({ id, name }: RawProduct) =>
      words === undefined ? String(id) === query.get("id") : name.toLowerCase().includes(words);
    return { status: 200, body: api.products.filter(matches) };
  }

  function write(request: RecordedRequest, order: RawOrder, kind: WriteKind): Fault | "hang" {
    if (request.headers["content-type"] !== "application/json") return reject(request, 415, "Send JSON");
    const parsed = bodySchema(kind, order, money).safeParse(request.body);
    if (!parsed.success) return reject(request, 422, z.prettifyError(parsed.error));
    const body = parsed.data;
    if (request.headers["idempotency-key"] !== body.key) return reject(request, 400, "Idempotency-Key must equal key");

    const fault = writeFaults.shift();
    if (fault === "drop" || fault === "error" || typeof fault === "object") return fault;
    const earlier = idempotent ? api.writes.find(({ key }) => key === body.key) : undefined;
    if (earlier && JSON.stringify(earlier.body) !== JSON.stringify(body)) {
      return reject(request, 409, "That key was used with another body");
    }
    const orderId = String(order.id);
    const total = toMinor(withWrites(order, writesOf(orderId), money).total, order, money);
    const remaining =
      total +
      paidBack(writesOf(orderId).filter(({ edited }) => edited)) -
      toMinor(order.refunded, order, money) -
      api.paidBack(orderId);
    const minor =
      kind === "credits"
        ? 0
        : kind === "cancel"
          ? order.status === "unpaid"
            ? 0
            : Math.max(remaining, 0)
          : toMinor(body.amount, order, money);
    if (!earlier && (fault === "refuse" || (refusesOverpayment && minor > remaining))) {
      return { status: 200, body: { id: "refused", status: "failed", message: "The shop declined this" } };
    }
    const status = fault === "pending" ? "pending" : "succeeded";
    const booked = earlier ?? book({ kind, orderId, key: body.key, status, minor, lines: body.lines ?? [], body });
    if (kind === "removals" && api.editsOrders) booked.edited = true;
    const tax = kind === "address" && !earlier && status === "succeeded" ? api.taxOnMove() : 0;
    if (tax !== 0) booked.newTotal = total + tax;
    if (fault === "pay_then_drop") return "drop";
    if (fault === "pay_then_hang") return "hang";
    if (fault === "pay_then_error") return "error";
    return {
      status: earlier ? 200 : 201,
      body: { id: booked.id, status: booked.status, ...(kind === "credits" && { code: `CODE-${booked.id}` }) },
    };
  }

  return api;
}

function parseJson(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}
