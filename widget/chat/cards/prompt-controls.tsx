import type { JSX } from "preact";
import type { Prompt } from "../../../schema/domain/events.ts";
import type { ChatStore } from "../store.ts";
import { say } from "../texts/say.ts";
import { Choices } from "../views/choices.tsx";
import { AddressForm } from "./address-form.tsx";
import { InputForm } from "./input-form.tsx";
import { ItemPicker } from "./item-picker.tsx";

export function PromptControls({ store, prompt }: { store: ChatStore; prompt: Prompt }): JSX.Element {
  return (
    <>
      {prompt.type === "items" && <ItemPicker store={store} {...prompt} />}
      {prompt.type === "address" && <AddressForm store={store} initial={prompt.address} problem={prompt.problem} />}
      {prompt.type === "form" && <InputForm store={store} {...prompt} />}
      {prompt.choices && (
        <Choices
          label={say("prompt.choices")}
          choices={prompt.choices}
          onPick={({ label, value }) => store.send(label, { type: "choices", value })}
        />
      )}
    </>
  );
}
