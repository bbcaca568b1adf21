import { z } from "zod";

/** Why the API serves nobody, or with `region` nobody in one place, as opposed to a fault in one chat's request. */
const modelFaultSchema = z.enum([
  "outage",
  "bad_key",
  "workspace",
  "billing",
  "account",
  "unknown_model",
  "bad_request",
  "region",
]);
export type ModelFault = z.infer<typeof modelFaultSchema>;

/** No chat can cause these, and no other model is spared them. */
export function isAccountFault(fault: ModelFault | undefined): boolean {
  return fault === "workspace" || fault === "account" || fault === "billing" || fault === "bad_key";
}

/** What a turn's last model call showed of the API. A stored report may hold a fault without its cause. */
export type ModelHealth = "up" | ModelFault | { fault: ModelFault; cause: string };

export const serverFaultSchema = z.enum(["store_unwritable", "work_stalled", "mail_waiting"]);
export type ServerFault = z.infer<typeof serverFaultSchema>;

/** The reply of `GET /v1/model-status`. */
export const modelStatusSchema = z.object({
  /** Why guided mode answers all chats although a model is configured. */
  degraded: z.enum([...modelFaultSchema.exclude(["region"]).options, "day_budget"]).nullable(),
  /** The API's last answer, in its own words. */
  cause: z.string().nullable(),
  /** The API has lately refused the place that some chats run in, and guided mode answers those. */
  regionRefused: z.boolean(),
  /** Requests come through a proxy, and `trustProxy` is not set. */
  unconfiguredProxy: z.boolean(),
  /** The `fault` of `GET /healthz`. */
  serverFault: serverFaultSchema.nullable(),
  /** Why mail is not coming in. Absent when all is well. */
  mailFault: z.string().optional(),
});
export type ModelStatus = z.infer<typeof modelStatusSchema>;
