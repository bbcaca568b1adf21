import { randomUUID } from "node:crypto";
import {
  listTasksSchema,
  rpcRequestSchema,
  sendMessageSchema,
  type TaskView,
  taskQuerySchema,
} from "../../../schema/api/a2a.ts";
import { MAX_PHOTO_BYTES } from "../../../schema/domain/photo.ts";
import type { Result } from "../../../schema/result.ts";
import { allowShopOrigins } from "../../http/cors.ts";
import { HttpError } from "../../http/errors.ts";
import { parseInput, readJson } from "../../http/input.ts";
import type { App, HttpContext } from "../../http/route.ts";
import type { Services } from "../../http/services.ts";
import { readToken, signToken } from "../widget/conversation-token.ts";
import { agentCard } from "./agent-card.ts";
import type { AssistantVisit } from "./assistant-visit.ts";
import { readIncoming } from "./incoming.ts";
import { RpcError } from "./rpc-error.ts";

/** Room for two photos in base64. */
const MAX_BODY_BYTES = 3 * MAX_PHOTO_BYTES;

const NOT_OFFERED = /^(SendStreamingMessage|SubscribeToTask|GetExtendedAgentCard)$/;
const VERSION = "Handrail speaks A2A 1.0.";

function taken<Value>(result: Result<Value>): Value {
  if (result.ok) return result.value;
  throw RpcError.from(result.error);
}

function toTask(contextId: string, { after, state, at, reply, history }: TaskView, historyLength = 0): object {
  const taskId = `${contextId}~${after}`;
  const ids = { contextId, taskId };
  const message = { ...ids, messageId: `reply-${history.at(-1)?.seq ?? after}`, role: "ROLE_AGENT", parts: reply };
  const hasReply = reply.length > 0;
  return {
    id: taskId,
    contextId,
    status: { state: `TASK_STATE_${state}`, timestamp: at, ...(hasReply && { message }) },
    ...(state === "COMPLETED" && hasReply && { artifacts: [{ artifactId: "answer", parts: reply }] }),
    ...(historyLength > 0 && {
      history: history
        .slice(-historyLength)
        .map(({ seq, ...said }) => ({ ...ids, messageId: `event-${seq}`, ...said })),
    }),
  };
}

/** A2A 1.0 over JSON-RPC. A context is one chat, and its id is the caller's only key to it. */
export function addA2a(app: App, { config, shop, visit }: Services): void {
  if (!config.a2a) return;
  // Signed apart from the widget's tokens, which could confirm a card.
  const scopeOf = (conversationId: string): string => `a2a ${conversationId}`;

  async function begin(c: HttpContext, locale: string | null): Promise<string> {
    taken(await shop.admitChat(c.env.ip));
    const [id, visitorId] = [randomUUID(), randomUUID()];
    await visit("assistant", id, visitorId).start(locale);
    return `${id}.${signToken(await shop.secret(), scopeOf(id), visitorId)}`;
  }

  /** Takes a context's id, or a task's, which begins with it. */
  async function open(given: string): Promise<{ contextId: string; after: number; chat: AssistantVisit }> {
    const [, contextId = "", id = "", token = "", after = "-1"] =
      /^(([^.~]+)\.([^~]+))(?:~(\d{1,15}))?$/.exec(given) ?? [];
    const visitorId = readToken(await shop.secret(), scopeOf(id), token);
    if (visitorId === null)
      throw new RpcError("noTask", "There is no such context or task. Leave both out to begin one.");
    return { contextId, after: Number(after), chat: visit("assistant", id, visitorId) };
  }

  const methods: Record<string, (params: unknown, c: HttpContext) => Promise<object>> = {
    async SendMessage(params, c) {
      const sent = parseInput(sendMessageSchema, params);
      const incoming = readIncoming(sent, { ip: c.env.ip, traceId: c.get("traceId") });
      const { taskId, contextId: named, metadata } = sent.message;
      const { contextId, chat } = await open(taskId || named || (await begin(c, metadata?.locale ?? null)));
      if (named && named !== contextId) throw new RpcError("invalidParams", "That task is not of this context.");
      const view = taken(await chat.send(incoming, await shop.assistantTerms()));
      return { task: toTask(contextId, view, sent.configuration?.historyLength) };
    },
    async GetTask(params) {
      const { id, historyLength = Number.POSITIVE_INFINITY } = parseInput(taskQuerySchema, params);
      const { contextId, after, chat } = await open(id);
      return toTask(contextId, taken(await chat.task(after, await shop.assistantTerms())), historyLength);
    },
    async CancelTask(params) {
      const { contextId, after, chat } = await open(parseInput(taskQuerySchema, params).id);
      return toTask(contextId, taken(await chat.cancel(after, await shop.assistantTerms())));
    },
    async ListTasks(params) {
      const { contextId: given } = parseInput(listTasksSchema, params);
      // A caller has no identity, so only a context says which tasks are theirs.
      const opened = given ? await open(given) : null;
      const views = opened ? taken(await opened.chat.tasks(await shop.assistantTerms())) : [];
      const tasks = views.map((view) => toTask(opened?.contextId ?? "", view));
      return { tasks, nextPageToken: "", pageSize: tasks.length, totalSize: tasks.length };
    },
  };

  function methodFor(name: string, version: string): (typeof methods)[string] {
    // The methods of 0.3 have a slash in their names.
    if (name.includes("/") || !/^(1(\.\d+)*)?$/.test(version)) throw new RpcError("version", VERSION);
    if (NOT_OFFERED.test(name)) throw new RpcError("unsupported", "Use SendMessage, and GetTask for later news.");
    if (name.includes("PushNotification")) throw new RpcError("noPush", "Use GetTask for later news.");
    const method = Object.hasOwn(methods, name) ? methods[name] : undefined;
    if (!method) throw new RpcError("noMethod", `There is no such method. ${VERSION}`);
    return method;
  }

  app.get("/.well-known/agent-card.json", async (c) => {
    const base = config.publicUrl?.replace(/\/+$/, "") ?? new URL(c.req.url).origin + (c.env.prefix ?? "");
    return c.json(agentCard(await shop.shopName(), `${base}/a2a`), 200, { "Access-Control-Allow-Origin": "*" });
  });

  app.post("/a2a", allowShopOrigins(config), async (c) => {
    let id: string | number | null = null;
    try {
      const request = rpcRequestSchema.safeParse(await readJson(c.req.raw, MAX_BODY_BYTES)).data;
      if (!request) throw new RpcError("invalidRequest", "The body must be one JSON-RPC 2.0 request.");
      id = request.id ?? null;
      const method = methodFor(request.method, c.req.header("a2a-version") ?? "");
      return c.json({ jsonrpc: "2.0", id, result: await method(request.params, c) });
    } catch (thrown) {
      const error = thrown instanceof HttpError ? RpcError.from(thrown.failure) : thrown;
      if (!(error instanceof RpcError)) throw error;
      const { code, message, retryAfterSeconds } = error;
      const reply = { jsonrpc: "2.0", id, error: { code, message } };
      return retryAfterSeconds === undefined
        ? c.json(reply)
        : c.json(reply, 429, { "Retry-After": String(Math.ceil(retryAfterSeconds)) });
    }
  });
}
