import { randomUUID } from "node:crypto";
import type { MessageParam, Tool } from "@anthropic-ai/sdk/resources/messages";
import { Model } from "../../agent/model.ts";
import type { ModelFailure, ModelReply } from "../../agent/reply.ts";
import type { Finding } from "../../ports/order-source.ts";
import type { ModelSettings } from "../../ports/platform.ts";

const DEADLINE_MS = 60_000;
const PROMPT = "This is a connection check. Call get_check_word, then reply with the word that it returns.";
const TOOL: Tool = {
  name: "get_check_word",
  description: "Returns the word for a connection check.",
  input_schema: { type: "object", properties: {} },
};

/** One streamed tool call and its answer, through the client that chats use. */
export async function checkModel(settings: ModelSettings | null, model: string): Promise<Finding> {
  if (!settings) return { level: "warning", message: "ANTHROPIC_API_KEY is not set, so chats run in guided mode." };
  const client = new Model(settings, fetch);
  const signal = AbortSignal.timeout(DEADLINE_MS);
  const send = async (messages: MessageParam[]): Promise<ModelReply | ModelFailure> =>
    (await client.stream({ model, max_tokens: 2000, tools: [TOOL], messages }, signal, () => {})).outcome;
  const failed = (cause: string): Finding => ({
    level: "error",
    message: `${model} made no tool round trip: ${cause}. Check ANTHROPIC_API_KEY and ANTHROPIC_BASE_URL.`,
  });

  const question: MessageParam = { role: "user", content: PROMPT };
  const first = await send([question]);
  if (first.type === "failure") return failed(first.detail);
  const calls = first.content.filter((block) => block.type === "tool_use");
  if (calls.length === 0) return failed("it did not call the tool");

  const word = randomUUID().slice(0, 8);
  const second = await send([
    question,
    { role: "assistant", content: first.content },
    { role: "user", content: calls.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: word })) },
  ]);
  if (second.type === "failure") return failed(second.detail);
  return second.text.includes(word)
    ? { level: "ok", message: `${model} called a tool and read its result.` }
    : { level: "warning", message: `${model} called a tool, but did not repeat its result.` };
}
