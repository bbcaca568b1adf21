import type { SourceConfig } from "../../schema/config.ts";
import type { OrderSource } from "../ports/order-source.ts";
import { HttpSource } from "./http/http-source.ts";

export function createSources(configs: SourceConfig[], fetcher: typeof fetch): OrderSource[] {
  return configs.map((config) => new HttpSource(config, fetcher));
}
