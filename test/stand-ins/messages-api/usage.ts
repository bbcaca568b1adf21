// Tokens and the cache, by Anthropic's pages on pricing, vision and prompt caching. Counts are estimates.
import { inspectImage } from "../../../server/normalize/image.ts";
import { MODELS } from "./models.ts";
import { canonical, digest, type MessagesRequest, type PromptPart, promptOf, textOf } from "./request.ts";

const CHARACTERS_PER_TOKEN = 2.5;
const PATCH_PIXELS = 28;
/** The API adds a prompt of its own to a request with tools. It is about 300 to 700 tokens, by model. */
const TOOL_USE_TOKENS = 350;
const TOOL_RESULT_FRAME_TOKENS = 20;
/** How many blocks a mark looks through for an entry, its own included. */
const LOOKBACK = 20;

/** Nominal: how long a model thinks cannot be known here. */
export const THINKING_TOKENS = 40;

export function tokensIn(value: unknown): number {
  return Math.ceil((typeof value === "string" ? value : canonical(value)).length / CHARACTERS_PER_TOKEN);
}

function blockTokens(block: PromptPart["block"]): number {
  if (block.type === "text") return tokensIn(block.text);
  if (block.type === "tool_result") return tokensIn(textOf(block.content)) + TOOL_RESULT_FRAME_TOKENS;
  if (block.type === "thinking") return THINKING_TOKENS;
  const image = block.type === "image" && inspectImage(Buffer.from(block.source.data ?? "", "base64"));
  return image ? Math.ceil(image.width / PATCH_PIXELS) * Math.ceil(image.height / PATCH_PIXELS) : tokensIn(block);
}

/** The prompt up to each of its blocks. */
function prefixesOf(request: MessagesRequest) {
  const { model, tools, thinking, tool_choice, output_config } = request;
  const parts = promptOf(request);
  const afterTools = tools?.length ?? 0;
  const hidden = (afterTools > 0 ? TOOL_USE_TOKENS : 0) + (output_config?.format ? tokensIn(output_config.format) : 0);
  // A change to any of these loses the cached messages.
  const settings = canonical({ thinking, tool_choice, output_config });
  let [key, tokens] = [model, 0];
  return parts.map(({ role, block, path }, at) => {
    key = digest(key, role, canonical(block), path.startsWith("messages") ? settings : "");
    tokens += blockTokens(block) + (at === afterTools ? hidden : 0);
    const isMarked = Boolean(block.cache_control || (request.cache_control && at === parts.length - 1));
    return { key, tokens, isMarked };
  });
}

/** Reads the longest entry that a mark can reach, and writes one at each mark beyond it. Entries do not expire. */
export function countInput(request: MessagesRequest, entries: Set<string>) {
  const prefixes = prefixesOf(request);
  const minimum = MODELS[request.model].minimumCached ?? 512;
  const marks = prefixes.filter(({ isMarked, tokens }) => isMarked && tokens >= minimum);
  const reached = marks.flatMap((mark) => prefixes.slice(0, prefixes.indexOf(mark) + 1).slice(-LOOKBACK));
  const read = Math.max(0, ...reached.filter(({ key }) => entries.has(key)).map(({ tokens }) => tokens));
  for (const { key, tokens } of marks) if (tokens > read) entries.add(key);
  const cached = marks.at(-1)?.tokens ?? 0;
  return {
    input_tokens: prefixes.at(-1).tokens - cached,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: cached - read,
  };
}
