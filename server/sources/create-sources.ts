import type { SourceConfig } from "../../schema/config.ts";
import type { OrderSource } from "../ports/order-source.ts";
import { HttpSource } from "./http/http-source.ts";
import { ShopifySource } from "./shopify/shopify-source.ts";
import { StripeSource } from "./stripe/stripe-source.ts";
import { WooCommerceSource } from "./woocommerce/woocommerce-source.ts";

export function createSources(configs: SourceConfig[], fetcher: typeof fetch): OrderSource[] {
  return configs.map((config) => createSource(config, fetcher));
}

function createSource(config: SourceConfig, fetcher: typeof fetch): OrderSource {
  switch (config.type) {
    case "http":
      return new HttpSource(config, fetcher);
    case "shopify":
      return new ShopifySource(config, fetcher);
    case "stripe":
      return new StripeSource(config, fetcher);
    case "woocommerce":
      return new WooCommerceSource(config, fetcher);
  }
}
