import type { JSX } from "preact";
import type { Prompt } from "../../../schema/domain/events.ts";
import type { FormField } from "../../../schema/domain/own-actions/terms.ts";
import { formText } from "../../shared/form-text.ts";
import type { ChatStore } from "../store.ts";
import { say } from "../texts/say.ts";
import { focusComposer } from "../views/focus.ts";

function Field({
  name,
  label,
  type,
  options,
  minimum,
  maximum,
  maxLength,
  example,
  mayBeEmpty,
  value = "",
}: FormField): JSX.Element {
  if (options) {
    return (
      <label class="field wide">
        {label}
        <select name={name} required>
          {options.length > 1 && <option value="" />}
          {options.map((option) => (
            <option key={option.value} value={`${option.value}`} selected={`${option.value}` === value}>
              {option.label}
            </option>
          ))}
        </select>
      </label>
    );
  }
  // A browser's number field drops a decimal comma, so that 1,5 becomes 15. A phone's number keys have no minus.
  const keys = { integer: "numeric", number: "decimal" }[type as string] as "numeric" | undefined;
  return (
    <label class="field wide">
      {label}
      <input
        name={name}
        dir="auto"
        required={!mayBeEmpty}
        type={(keys ? "text" : type) as "text"}
        inputMode={(minimum ?? -1) < 0 ? undefined : keys}
        placeholder={minimum === undefined || maximum === undefined ? example : `${minimum}–${maximum}`}
        maxLength={maxLength}
        defaultValue={`${value}`}
      />
    </label>
  );
}

/** The form of one of the shop's own actions. The server checks what it sends. */
export function InputForm({
  store,
  fields,
  problem,
}: Extract<Prompt, { type: "form" }> & { store: ChatStore }): JSX.Element {
  function submit(event: Event): void {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>;
    focusComposer(event.target);
    store.send(formText(fields, values), { type: "form", values });
  }

  return (
    <form class="card address" onSubmit={submit}>
      {fields.map((field) => (
        <Field key={field.name} {...field} />
      ))}
      {problem && <p class="failure wide">{problem}</p>}
      <button type="submit" class="primary wide">
        {say("prompt.continue")}
      </button>
    </form>
  );
}
