import { canonical, digest, type MessagesRequest, type PromptPart, promptOf } from "./request.ts";

// A signature is `model:prefix:previous`. The prefix leaves thinking out, because the oldest or newest blocks may be
// omitted; `previous` names the thinking block before this one, which exposes a gap.

function extend(prefix: string, { role, block }: PromptPart): string {
  return block.type === "thinking" ? prefix : digest(prefix, role, canonical(block));
}

export function sign(request: MessagesRequest): string {
  const prompt = promptOf(request);
  const signatures = prompt.flatMap(({ block }) => (block.type === "thinking" ? [block.signature] : []));
  const previous = signatures.findLast((signature) => signature.startsWith(`${request.model}:`)) ?? "";
  return [request.model, prompt.reduce(extend, ""), digest(previous)].join(":");
}

export function* signatureViolations(request: MessagesRequest): Generator<string> {
  let prefix = "";
  let previous: string | null = null;
  for (const part of promptOf(request)) {
    const { block, path } = part;
    prefix = extend(prefix, part);
    if (block.type !== "thinking") continue;
    const [model, signedPrefix, signedPrevious] = block.signature.split(":");
    if (!signedPrevious) yield `${path}: Invalid \`signature\` in \`thinking\` block`;
    if (block.thinking !== "") yield `${path}: \`thinking\` blocks cannot be modified`;
    // The API silently drops blocks that another model wrote.
    if (model !== request.model) continue;
    if (signedPrefix !== prefix || (previous !== null && signedPrevious !== digest(previous))) {
      yield `${path}: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation.`;
    }
    previous = block.signature;
  }
}
