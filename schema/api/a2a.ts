// The parts of A2A 1.0's JSON-RPC binding that Handrail takes and gives.

import { z } from "zod";
import { emailSchema } from "../domain/customer.ts";
import { answerSchema } from "../domain/events.ts";
import type { JsonObject } from "../json.ts";
import { submitCodeSchema } from "./widget.ts";

export const rpcRequestSchema = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.number()]).nullish(),
  method: z.string(),
  params: z.unknown().optional(),
});

/** What a data part can hold in place of the widget's forms and buttons. */
export const formsSchema = z.object({
  email: emailSchema.optional(),
  code: z.coerce.string().pipe(submitCodeSchema.shape.code).optional(),
  answer: answerSchema.optional(),
});

const partSchema = z.object({
  text: z.string().optional(),
  data: z.unknown().optional(),
  raw: z.string().optional(),
  url: z.string().optional(),
});

const historyLength = z.int().min(0).optional();

export const sendMessageSchema = z.object({
  message: z.object({
    messageId: z.string().min(1).max(200),
    contextId: z.string().optional(),
    taskId: z.string().optional(),
    parts: z.array(partSchema).min(1).max(20),
    metadata: z.object({ locale: z.string().max(35).optional() }).nullish(),
  }),
  configuration: z.object({ returnImmediately: z.boolean().optional(), historyLength }).nullish(),
});

export const taskQuerySchema = z.object({ id: z.string(), historyLength });

export const listTasksSchema = z.object({ contextId: z.string().optional() }).default({});

export type TaskState = "WORKING" | "INPUT_REQUIRED" | "AUTH_REQUIRED" | "COMPLETED" | "CANCELED";

export type Part = { text: string } | { data: JsonObject };

/** A task before it has its ids, which only the route can sign. */
export interface TaskView {
  /** The event after which it began. */
  after: number;
  state: TaskState;
  at: string;
  /** All that has been said since the caller's last message. */
  reply: Part[];
  history: { seq: number; role: "ROLE_USER" | "ROLE_AGENT"; parts: Part[] }[];
}
