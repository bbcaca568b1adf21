import { z } from "zod";
import type { Effect, ToolRun } from "../ports/tool.ts";

const errorSchema = z.object({ error: z.object({ code: z.string() }) });

export function errorCode({ output }: ToolRun): string | undefined {
  return errorSchema.safeParse(output).data?.error.code;
}

/** A run's effects hold typed copies of the orders and the assessment behind its result. */
export function effectOf<Type extends Effect["type"]>(
  { effects }: ToolRun,
  type: Type,
): Extract<Effect, { type: Type }> | undefined {
  return effects.find((effect): effect is Extract<Effect, { type: Type }> => effect.type === type);
}
