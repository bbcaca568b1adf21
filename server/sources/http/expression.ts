import jsonata from "jsonata";
import { z } from "zod";
import { fail, ok, type Result } from "../../../schema/result.ts";

const LIMITS = { timeout: 1000, stack: 200, sequence: 100_000 };
/** A Worker's clock stands still while it computes, so the timeout alone would not stop a loop there. */
const MAX_STEPS = 100_000;
const ON_STEP = Symbol.for("jsonata.__evaluate_entry");
const errorSchema = z.object({ code: z.string() }).catch({ code: "error" });

/** A failure's message completes "The source …". */
export type Reshape = (input: unknown) => Promise<Result<unknown, "source_unavailable">>;

/** Compiles the JSONata of one configuration field. With none, a value stays as it is. */
export function compile(field: string, text: string | undefined): Reshape {
  if (text === undefined) return async (input) => ok(input);
  const expression = jsonata(text, LIMITS);
  Reflect.apply(expression.assign, expression, [ON_STEP, countStep]);
  return async (input) => {
    try {
      const json = JSON.stringify(await expression.evaluate(input, { handrailSteps: { taken: 0 } }));
      return ok(json === undefined ? undefined : JSON.parse(json));
    } catch (error) {
      // JSONata's own message quotes the data, which may be another customer's.
      return fail("source_unavailable", `could not run ${field} (JSONata: ${errorSchema.parse(error).code})`);
    }
  };
}

function countStep(
  _node: unknown,
  _input: unknown,
  scope: { lookup(name: string): { taken: number } | undefined },
): void {
  const steps = scope.lookup("handrailSteps");
  if (steps && ++steps.taken > MAX_STEPS) throw Object.assign(new Error("Too many steps"), { code: "too many steps" });
}
