import type { OpenAPIHono, RouteConfig } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import { z } from "zod";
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
  schemes: ("conversationToken" | "staffToken" | "staffCookie")[];
  /** The least staff role that gets in. */
  role?: string;
  check(c: HttpContext): Caller | Promise<Caller>;
}

interface RouteSpec<Caller, Body, Query, Reply> {
  summary: string;
  guard?: Guard<Caller>;
  body?: z.ZodType<Body>;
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
  body: Body;
  query: Query;
}

/**
 * Adds a JSON route and its entry in the OpenAPI document. The handler returns the reply's value, or a Response.
 *
 *     route(app, "POST /v1/tickets/:id/note", { summary: "Add a note", guard, body }, ({ params, body }) => …);
 */
export function route<Line extends `${Method} /${string}`, Caller, Body, Query, Reply = unknown>(
  app: App,
  line: Line,
  spec: RouteSpec<Caller, Body, Query, Reply>,
  handle: (
    input: RouteInput<Line, Caller, Body, Query>,
  ) => NoInfer<Reply> | Response | Promise<NoInfer<Reply> | Response>,
): void {
  const [method, path] = line.split(" ") as [Method, string];
  const { guard, status = 200 } = spec;
  app.openAPIRegistry.registerPath(describe(method, path, spec));
  const handler: MiddlewareHandler<HttpEnv> = async (c) => {
    const caller = await guard?.check(c);
    const query = spec.query && parseInput(spec.query, c.req.query());
    const body = spec.body && parseInput(spec.body, await readJson(c.req.raw, spec.maxBodyBytes ?? MAX_BODY_BYTES));
    const input = { c, caller, params: c.req.param(), body, query } as RouteInput<Line, Caller, Body, Query>;
    const reply = await handle(input);
    if (reply instanceof Response) return reply;
    return status === 204 ? c.body(null, status) : c.json(reply ?? {}, status);
  };
  app.on(method, path, handler);
}

export function bearerToken(c: HttpContext): string | null {
  return c.req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1] ?? null;
}

function describe(method: Method, path: string, spec: RouteSpec<unknown, unknown, unknown, unknown>): RouteConfig {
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
