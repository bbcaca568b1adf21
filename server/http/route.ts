import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import type { Context, Handler } from "hono";
import { z } from "zod";
import type { deriveKey } from "../shop/staff/passwords.ts";
import { errorReplySchema } from "./errors.ts";
import { MAX_BODY_BYTES, parseInput, readJson } from "./input.ts";

/** What the runtime knows about a request's connection. */
export interface Connection {
  /** The path under which a shop's own app has mounted Handrail, such as `/help`. Requests arrive without it. */
  prefix?: string;
  /** The peer's address. */
  ip: string;
  /** The platform itself has named the client, so `trustProxy` does not apply. */
  ipIsClient?: boolean;
  /** It came straight from this machine, through no proxy. */
  local: boolean;
  /** An MCP tool made the request, and records how it ended. */
  byMcp?: true;
  /** Hashes a password in the Worker that took the request, as it would hold up every chat inside the Shop's object. */
  deriveKey?: typeof deriveKey;
}

export type HttpEnv = { Bindings: Connection; Variables: { traceId: string } };
export type App = OpenAPIHono<HttpEnv>;
export type HttpContext = Context<HttpEnv>;

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type ParamNames<Path extends string> = Path extends `${string}/:${infer Rest}`
  ? Rest extends `${infer Name}/${infer Tail}`
    ? Name | ParamNames<`/${Tail}`>
    : Rest
  : never;

/** A way to tell who is calling. It runs before the body is read, and refuses by throwing an `HttpError`. */
export interface Guard<Caller> {
  /** The schemes in the OpenAPI document, any one of which is enough. */
  schemes: ("conversationToken" | "inboundSecret" | "staffToken" | "staffCookie")[];
  /** The least staff role that gets in. */
  role?: string;
  /** `line` is the route's own. */
  check(c: HttpContext, line: string): Caller | Promise<Caller>;
}

interface RouteSpec<Caller = unknown, Body extends z.ZodType = z.ZodType, Query = unknown, Reply = unknown> {
  summary: string;
  guard?: Guard<Caller>;
  body?: Body;
  maxBodyBytes?: number;
  query?: z.ZodObject & z.ZodType<Query>;
  /** Without one the reply is `{}`, or empty for a 204. */
  reply?: z.ZodType<Reply>;
  status?: 200 | 201 | 202 | 204;
}

interface RouteInput<Line extends string, Caller, Body, Query> {
  c: HttpContext;
  caller: Caller;
  params: Record<ParamNames<Line>, string>;
  body: z.output<Body>;
  query: Query;
}

export interface Route<Line extends string = string, Sent = unknown, Answer = unknown> {
  line: Line;
  spec: RouteSpec;
  handler: Handler<HttpEnv>;
  /** Never set. It tells the console's client what the route takes and gives. */
  types?: { body: Sent; reply: Answer };
}

/**
 * Declares a JSON route and its entry in the OpenAPI document. The handler returns the reply's value, or a Response.
 * A function that lists routes leaves its return type to be inferred, as the console's types are read from it.
 *
 *     route("POST /v1/tickets/:id/note", { summary: "Add a note", guard, body }, ({ params, body }) => …)
 */
export function route<
  Line extends `${Method} /${string}`,
  Caller,
  Query,
  Reply,
  Answer extends NoInfer<Reply> | Response,
  Body extends z.ZodType = z.ZodUndefined,
>(
  line: Line,
  spec: RouteSpec<Caller, Body, Query, Reply>,
  handle: (input: RouteInput<Line, Caller, Body, Query>) => Answer | Promise<Answer>,
): Route<Line, z.input<Body>, Exclude<Answer, Response>> {
  const { guard, status = 200 } = spec;
  const handler: Handler<HttpEnv> = async (c) => {
    const caller = await guard?.check(c, line);
    const query = spec.query && parseInput(spec.query, c.req.query());
    const body = spec.body && parseInput(spec.body, await readJson(c.req.raw, spec.maxBodyBytes ?? MAX_BODY_BYTES));
    const input = { c, caller, params: c.req.param(), body, query } as RouteInput<Line, Caller, Body, Query>;
    const reply = await handle(input);
    if (reply instanceof Response) return reply;
    return status === 204 ? c.body(null, status) : c.json(reply ?? {}, status);
  };
  return { line, spec, handler };
}

export function addRoutes(app: App, routes: Route[]): void {
  for (const { line, spec, handler } of routes) {
    const [method, path] = line.split(" ") as [Method, string];
    app.openAPIRegistry.registerPath(describe(method, path, spec));
    app.on(method, path, handler);
  }
}

export function bearerToken(c: HttpContext): string | null {
  return c.req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1] ?? null;
}

function describe(method: Method, path: string, spec: RouteSpec): RouteConfig {
  const { summary, guard, body, query, reply = z.object({}), status = 200 } = spec;
  const names = path.match(/(?<=:)\w+/g) ?? [];
  return {
    method: method.toLowerCase() as Lowercase<Method>,
    path: path.replaceAll(/:(\w+)/g, "{$1}"),
    summary,
    security: guard?.schemes.map((scheme) => ({ [scheme]: guard.role ? [guard.role] : [] })) ?? [],
    request: {
      params: z.object(Object.fromEntries(names.map((name) => [name, z.string()]))),
      query,
      body: body && { required: !body.safeParse({}).success, content: asJson(body) },
    },
    responses: {
      [status]: { description: "Success", content: status === 204 ? undefined : asJson(reply) },
      default: { description: "An error", content: asJson(errorReplySchema) },
    },
  };
}

function asJson(schema: z.ZodType): { "application/json": { schema: z.ZodType } } {
  return { "application/json": { schema } };
}
