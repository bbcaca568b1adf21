import { configSchema } from "../../schema/config/config.ts";
import type { RawOrder } from "../../schema/domain/raw-order.ts";
import type { Hooks } from "../../server/hooks/hook.ts";
import { runToolCall } from "../../server/hooks/pipeline.ts";
import type { ToolContext } from "../../server/ports/tool.ts";
import { Articles } from "../../server/shop/articles/articles.ts";
import { defaultPolicy } from "../../server/shop/policy/default-policy.ts";
import { startOrderApi } from "../stand-ins/order-api.ts";
import { verifiedCustomer } from "./orders.ts";
import { createTestPlatform } from "./platform.ts";
import { createTestShop } from "./shop.ts";

/** Tool calls for Sample Customer A, over a real Shop and one order stand-in for each source. */
export async function startTools(now: number, sources: { orders: RawOrder[]; config?: object }[]) {
  const apis = await Promise.all(sources.map(({ orders }) => startOrderApi({ orders })));
  const config = { sources: apis.map((api, index) => api.config(sources[index].config)) };
  const { shop, orders, platform } = createTestShop({ config, platform: createTestPlatform({ now }) });
  const policy = { ...defaultPolicy(false), mode: "automatic" as const };
  const context: ToolContext = {
    conversationId: "chat",
    turn: { id: "turn", round: 0 },
    locale: "en",
    now,
    policy,
    agent: "refunds",
    allowedTools: policy.specialists.flatMap(({ tools }) => tools),
    customer: verifiedCustomer(),
    photos: { ids: ["photo"], complaints: [] },
    handoffReturned: false,
    hasTried: false,
    cards: [],
    orders,
    shop: shop.api,
  };
  return {
    apis,
    articles: new Articles({ platform, orders, config: configSchema.parse(config), rearm() {} }),
    context,
    async call(name: string, input: unknown = {}, changes: Partial<ToolContext> = {}, hooks?: Hooks) {
      const run = await runToolCall({ id: "call", name, input }, { ...context, ...changes }, hooks);
      const effect = (type: string) => run.effects.find((found) => found.type === type);
      return { ...run, output: JSON.parse(JSON.stringify(run.output)), effect };
    },
    close: () => Promise.all(apis.map((api) => api.close())),
  };
}
