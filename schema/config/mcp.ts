import { z } from "zod";
import { orderStatusSchema } from "../domain/order.ts";
import { timeZoneSchema } from "../domain/time-zone.ts";
import { insecure, requireHttps } from "./outside-address.ts";
import { headerName, headerValue, sourceUrl } from "./sources/common.ts";

const toolSchema = z
  .strictObject({
    /** Needs no verification, and is sent no identity. */
    public: z.boolean().default(false),
    /** Filled by code with the verified address. Null: the tool takes none. */
    emailArgument: z.string().min(1).nullable().optional(),
  })
  .refine((tool) => !(tool.public && tool.emailArgument), "A public tool has no customer, so it takes no emailArgument")
  .transform(({ emailArgument = "email", ...tool }) => ({
    ...tool,
    emailArgument: tool.public ? null : emailArgument,
  }));
export type McpToolConfig = z.infer<typeof toolSchema>;

/** The name that policies and the model use. The model's API allows no dots. */
export function mcpToolName(server: string, tool: string): string {
  return `${server}__${tool.replaceAll(".", "_")}`;
}

const serverSchema = z
  .strictObject({
    id: z.string().regex(/^[a-z][a-z0-9-]{0,19}$/, "Must be up to 20 lower-case letters, digits and dashes"),
    url: sourceUrl,
    insecure,
    headers: z.record(headerName, headerValue).default({}),
    readOnlyTools: z
      .record(
        z.string(),
        z.preprocess((tool) => tool ?? {}, toolSchema),
      )
      .default({}),
    timezone: timeZoneSchema.optional(),
    dayFirst: z.boolean().optional(),
    money: z.enum(["major", "minor"]).default("major"),
    statuses: z.record(z.string(), orderStatusSchema).default({}),
  })
  .superRefine(requireHttps("url"))
  .superRefine(({ id, readOnlyTools }, context) => {
    const names = new Set<string>();
    for (const tool of Object.keys(readOnlyTools)) {
      const name = mcpToolName(id, tool);
      if (names.has(name) || !/^[\w-]{1,64}$/.test(name)) {
        const message = `"${name}" must be unique, and at most 64 letters, digits, dashes and underscores`;
        context.addIssue({ code: "custom", path: ["readOnlyTools", tool], message });
      }
      names.add(name);
    }
  });
export type McpServerConfig = z.infer<typeof serverSchema>;

export const mcpServersSchema = z
  .array(serverSchema)
  .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, "Two MCP servers have the same id")
  .default([]);
