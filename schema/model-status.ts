import { z } from "zod";

/** Why the API serves nobody, as opposed to a fault in one chat's request. */
const modelFaultSchema = z.enum(["outage", "bad_key", "billing", "unknown_model"]);
export type ModelFault = z.infer<typeof modelFaultSchema>;

/** What a turn's last model call showed of the API. */
export type ModelHealth = "up" | ModelFault;

/** The reply of `GET /v1/model-status`. */
export const modelStatusSchema = z.object({
  /** Why guided mode answers although a model is configured. */
  degraded: z.enum([...modelFaultSchema.options, "day_budget"]).nullable(),
  /** Requests come through a proxy, and `trustProxy` is not set. */
  unconfiguredProxy: z.boolean(),
});
export type ModelStatus = z.infer<typeof modelStatusSchema>;
