import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import type { Platform } from "../ports/platform.ts";

export type DemoPlatform = Pick<Platform, "db" | "transaction" | "now">;

export function refuse(status: 404 | 422, message: string): never {
  const error = { code: status === 404 ? "not_found" : "refused", message };
  throw new HTTPException(status, { res: Response.json({ error }, { status }) });
}

export async function readBody<Body>(context: Context, schema: z.ZodType<Body>): Promise<Body> {
  const parsed = schema.safeParse(await context.req.json().catch(() => refuse(422, "The body is not JSON")));
  return parsed.success ? parsed.data : refuse(422, z.prettifyError(parsed.error));
}
