// The shop assistant with the habits that a real model may have, for counting calls. None says what a model does.
import { blocksOf, call, type MessagesRequest, type Responders, text } from "./messages-api.ts";
import { shopAssistant } from "./shop-assistant.ts";

function withoutOrdersInBrief(request: MessagesRequest): MessagesRequest {
  const [brief, ...rest] = structuredClone(request.messages);
  for (const block of blocksOf(brief.content)) block.text &&= block.text.replace(/<orders .*<\/orders>/s, "");
  return { ...request, messages: [brief, ...rest] };
}

const withoutFields: Responders = {
  async route(request) {
    const { concerns } = JSON.parse((await shopAssistant.route(request)).blocks[0].text);
    return text(JSON.stringify({ concerns: concerns.map(({ specialist, summary }) => ({ specialist, summary })) }));
  },
  async respond(request) {
    const reply = await shopAssistant.respond(request);
    for (const { input } of reply.blocks) delete input?.more_to_do;
    return reply;
  },
};

function rereading({ route, respond }: Responders): Responders {
  return { route, respond: (request) => respond(withoutOrdersInBrief(request)) };
}

/** Older instructions to the refunds specialist asked for this. */
function quotingFirst({ route, respond }: Responders): Responders {
  return {
    route,
    async respond(request) {
      const reply = await respond(request);
      const [{ name, input }] = [...reply.blocks, {}];
      const blocks = request.messages.flatMap(({ content }) => blocksOf(content));
      const hasQuoted = blocks.some((block) => block.name === "quote_refund");
      return name === "process_refund" && !hasQuoted ? call("quote_refund", input) : reply;
    },
  };
}

export const HABITS = {
  "does as it is told": shopAssistant,
  "fills in no optional field": withoutFields,
  "reads the order again": rereading(shopAssistant),
  "does both": rereading(withoutFields),
  "does both, and quotes first": quotingFirst(rereading(withoutFields)),
} satisfies Record<string, Responders>;
