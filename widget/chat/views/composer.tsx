import type { JSX } from "preact";
import type { MAX_MESSAGE_LENGTH } from "../../../schema/api/widget.ts";
import { isSendKey } from "../../shared/keys.ts";
import type { ChatStore } from "../store.ts";
import { say } from "../texts/say.ts";
import { Icon } from "./icon.tsx";
import { PhotoPicker, PhotoStatus } from "./photo-picker.tsx";

/** Importing the value would bring zod along. The type keeps this copy equal to it. */
const LIMIT: typeof MAX_MESSAGE_LENGTH = 8000;

export function Composer({ store }: { store: ChatStore }): JSX.Element {
  const text = store.draft.value.trim();
  const { length } = [...text];
  const sendable = length > 0 && length <= LIMIT;
  const stoppable = !text && !store.settings.guided && store.working.value;

  function stop(event: Event): void {
    // The second click of a double click on Send is not a wish to stop.
    if (stoppable && (event as MouseEvent).detail < 2) store.request({ path: "/stop" });
  }

  function send(event: Event): void {
    event.preventDefault();
    if (!sendable) return;
    store.send(text);
    store.draft.value = "";
  }

  return (
    <form class="composer" onSubmit={send}>
      {length > LIMIT && (
        <p class="failure" role="alert">
          {say("composer.tooLong", { limit: LIMIT, length })}
        </p>
      )}
      <PhotoStatus store={store} />
      <div class="box">
        <textarea
          dir={text ? "auto" : undefined}
          rows={store.draft.value.split("\n").length}
          enterkeyhint="send"
          aria-label={say("composer.label")}
          placeholder={say("composer.placeholder")}
          value={store.draft.value}
          onInput={(event) => store.type(event.currentTarget.value)}
          onKeyDown={(event) => isSendKey(event) && send(event)}
        />
        <PhotoPicker store={store} />
        <button
          type="submit"
          class="round send"
          aria-label={say(stoppable ? "composer.stop" : "composer.send")}
          aria-disabled={!sendable && !stoppable}
          onClick={stop}
        >
          <Icon name={stoppable ? "stop" : "send"} />
        </button>
      </div>
    </form>
  );
}
