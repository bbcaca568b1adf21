import type { FormField } from "../../schema/domain/own-actions/terms.ts";

/** A filled-in form as the customer's message. The values travel beside it, whole. */
export function formText(fields: FormField[], values: Record<string, string>): string {
  return fields
    .map(({ name, label, options }) => {
      const shown = options?.find(({ value }) => `${value}` === values[name])?.label ?? values[name];
      return `${label}: ${shown?.slice(0, 200)}`;
    })
    .join("\n");
}
