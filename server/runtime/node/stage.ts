import { randomUUID } from "node:crypto";
import { SignJWT } from "jose";
import { ticketQuerySchema } from "../../../schema/api/queue.ts";
import type { StaffMember } from "../../../schema/api/staff.ts";
import { configSchema } from "../../../schema/config/config.ts";
import { connectChannels } from "../../channels/channels.ts";
import { Conversation } from "../../conversation/conversation.ts";
import type { OpenStage } from "../../eval/scenarios/stage.ts";
import type { Model } from "../../model/model.ts";
import { createOrders } from "../../orders/orders.ts";
import { NO_OWN_ACTIONS } from "../../ports/own-action.ts";
import type { Platform } from "../../ports/platform.ts";
import type { Article } from "../../shop/articles/schemas.ts";
import { Shop } from "../../shop/shop.ts";
import { ownActionTools } from "../../tools/own-actions/tool.ts";
import { consoleLog } from "../log.ts";
import { migrate } from "../migrate.ts";
import { openDatabase } from "./database.ts";

const AUTHOR: StaffMember = { id: "eval", name: "Scenario run", email: null, role: "owner", approvalLimit: null };
const MAX_ROWS = 100;

/** Each stage has its own database in memory, and no mail, webhook or help desk to reach. */
export function memoryStages(model: Model | null, articles: Article[]): OpenStage {
  const secret = randomUUID();
  const limits = { messagesPerMinute: 1000 };
  const config = configSchema.parse({ identity: { secret }, limits });

  return async (policy, source, shopper, ownActions = NO_OWN_ACTIONS) => {
    const { db, transaction, disk, close } = openDatabase(":memory:");
    migrate({ db, transaction }, ["shop", "conversation"]);
    const platform: Platform = {
      db,
      transaction,
      disk,
      now: Date.now,
      fetch: globalThis.fetch,
      // `settle` runs what is due, and a run ends before any later timer matters.
      wakeAt: () => {},
      log: (level, message, fields) => level === "error" && consoleLog(level, message, fields),
    };
    const orders = createOrders([source]);
    const shop: Shop = new Shop({
      platform,
      config,
      secret,
      adminToken: null,
      orders,
      ownActions,
      mailer: null,
      // Not published, as it may name tools of the shop's that no scenario has.
      firstPolicy: () => policy,
      conversation: () => conversation,
    });
    for (const article of articles) shop.articles.store(article, AUTHOR);
    const conversation = new Conversation(randomUUID(), {
      platform,
      shop: shop.api,
      orders,
      ownActions,
      tools: [ownActionTools(ownActions)],
      model,
      limits: config.limits,
    });
    const identityToken = await new SignJWT({ ...shopper, sub: "sample-a", email_verified: true })
      .setProtectedHeader({ alg: "HS256" })
      .setExpirationTime("1d")
      .sign(new TextEncoder().encode(secret));

    return {
      conversation,
      browser: connectChannels(conversation).browser("scenario"),
      identityToken,
      async settle(): Promise<void> {
        await conversation.advance();
        await shop.wake();
        await conversation.advance();
      },
      ledger: () => shop.ledger.list({ limit: MAX_ROWS }).items,
      tickets: () => shop.tickets.list(ticketQuerySchema.parse({})).items,
      async close(): Promise<void> {
        await conversation.close();
        shop.close();
        close();
      },
    };
  };
}
