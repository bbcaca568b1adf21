import type { JSX } from "preact";
import type { ChatStore } from "../store.ts";
import { say } from "../texts/say.ts";
import { focusComposer } from "./focus.ts";
import { Icon } from "./icon.tsx";
import { FailureText, useAction } from "./use-action.tsx";

/** The way to a person. Once it has been taken, it says so in the same place. */
export function PersonBar({ store }: { store: ChatStore }): JSX.Element {
  const { mode } = store.transcript.value;
  const { busy, failure, run } = useAction();

  function ask(event: Event): void {
    focusComposer(event.target);
    run(() => store.askForPerson());
  }

  return (
    <div class="person-bar">
      {mode === "agent" ? (
        <>
          <FailureText failure={failure} />
          <button type="button" class="quiet" disabled={busy} onClick={ask}>
            <Icon name="person" />
            {say("person.ask")}
          </button>
        </>
      ) : (
        <p>{say(`person.${mode}`)}</p>
      )}
    </div>
  );
}
