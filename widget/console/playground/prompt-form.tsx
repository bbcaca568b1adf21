import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { addressLines } from "../../../schema/domain/address-lines.ts";
import { countryOptions } from "../../../schema/domain/country.ts";
import type { Answer, Prompt } from "../../../schema/domain/events.ts";
import type { Address } from "../../../schema/domain/order.ts";
import type { FormField } from "../../../schema/domain/own-actions/terms.ts";
import { formText } from "../../shared/form-text.ts";
import { Button } from "../ui/button.tsx";
import { bind, SelectField, TextField } from "../ui/fields.tsx";

type Send = (text: string, answer: Answer) => void;

const ADDRESS_LABELS = {
  name: "Name",
  line1: "Street",
  line2: "Second line",
  city: "City",
  region: "Region",
  postalCode: "Postal code",
};
const NO_ADDRESS: Address = { name: "", line1: "", line2: "", city: "", region: "", postalCode: "", country: "" };

function Items({ lines, picked: ticked = [], send }: Extract<Prompt, { type: "items" }> & { send: Send }): VNode {
  const counts = useSignal(Object.fromEntries(ticked.map(({ id, quantity }) => [id, String(quantity)])));
  const picked = lines
    .map((line) => ({ ...line, quantity: Number(counts.value[line.id] ?? 0) }))
    .filter(({ quantity }) => quantity > 0);
  const text = picked.map(({ name, quantity }) => `${quantity} × ${name}`).join(", ");
  return (
    <div class="playground-prompt">
      {lines.map(({ id, name, quantity }) => (
        <SelectField
          key={id}
          {...bind(counts, id)}
          name={`lines.${id}`}
          label={name}
          value={counts.value[id] ?? "0"}
          options={Object.fromEntries(
            Array.from({ length: Math.min(quantity, 100) + 1 }, (_, count) => [count, String(count)]),
          )}
        />
      ))}
      <Button
        disabled={picked.length === 0}
        onClick={() => send(text, { type: "items", lines: picked.map(({ id, quantity }) => ({ id, quantity })) })}
      >
        Choose these
      </Button>
    </div>
  );
}

function NewAddress({ initial, send }: { initial: Address | null; send: Send }): VNode {
  const address = useSignal(initial ?? NO_ADDRESS);
  const given = initial?.country ?? "";
  const countries = useMemo(() => Object.fromEntries(countryOptions("en")), []);
  const options = given in countries ? countries : { [given]: given, ...countries };
  return (
    <div class="playground-prompt">
      {Object.entries(ADDRESS_LABELS).map(([key, label]) => (
        <TextField key={key} {...bind(address, key as keyof Address)} name={`answer.address.${key}`} label={label} />
      ))}
      <SelectField {...bind(address, "country")} name="answer.address.country" label="Country" options={options} />
      <Button onClick={() => send(addressLines(address.value).join("\n"), { type: "address", address: address.value })}>
        Use this address
      </Button>
    </div>
  );
}

function OwnInput({ fields, send }: { fields: FormField[]; send: Send }): VNode {
  const values = useSignal(
    Object.fromEntries(fields.map(({ name, options, value }) => [name, `${value ?? options?.[0]?.value ?? ""}`])),
  );
  return (
    <div class="playground-prompt">
      {fields.map(({ name, label, options }) => {
        const field = { ...bind(values, name), name: `answer.values.${name}`, label };
        const listed = options && Object.fromEntries(options.map((option) => [`${option.value}`, option.label]));
        return listed ? <SelectField key={name} {...field} options={listed} /> : <TextField key={name} {...field} />;
      })}
      <Button onClick={() => send(formText(fields, values.value), { type: "form", values: values.value })}>
        Send these
      </Button>
    </div>
  );
}

/** The controls that the widget would show under a message. */
export function PromptForm({ prompt, send }: { prompt: Prompt; send: Send }): VNode {
  if (prompt.type === "items") return <Items {...prompt} send={send} />;
  if (prompt.type === "address") return <NewAddress initial={prompt.address} send={send} />;
  if (prompt.type === "form") return <OwnInput fields={prompt.fields} send={send} />;
  return (
    <div class="row">
      {prompt.choices.map(({ label, value }) => (
        <Button key={value} onClick={() => send(label, { type: "choices", value })}>
          {label}
        </Button>
      ))}
    </div>
  );
}
