import type { JSX } from "preact";
import { shrinkPhoto } from "../shrink-photo.ts";
import type { ChatStore } from "../store.ts";
import { say } from "../texts/say.ts";
import { Icon } from "./icon.tsx";
import { describeFailure } from "./use-action.tsx";

/** Sends picked, pasted or dropped files one by one, and stops at the first that fails. */
async function sendPhotos(store: ChatStore, files: File[]): Promise<void> {
  const { photoStatus } = store;
  for (const file of files) {
    photoStatus.value = { text: say("photo.sending") };
    const photo = await shrinkPhoto(file).catch(() => null);
    const failure = photo && (await store.sendPhoto(photo));
    const cause = failure && (failure.code === "too_many_photos" ? say("photo.tooMany") : describeFailure(failure));
    const text = photo ? cause : say("photo.unreadable");
    photoStatus.value = text ? { text, failed: true } : null;
    if (text) return;
  }
}

/** Text is left to the browser, also when an office program puts a picture of it beside it. */
export function takePhotos(store: ChatStore, event: Event, data: DataTransfer | null): void {
  if (!data?.files.length || (event.type === "paste" && data.types.includes("text/rtf"))) return;
  event.preventDefault();
  sendPhotos(store, [...data.files]);
}

export function PhotoStatus({ store }: { store: ChatStore }): JSX.Element | null {
  const status = store.photoStatus.value;
  return (
    status && (
      <p class={status.failed ? "failure" : "working"} role="alert">
        {status.text}
      </p>
    )
  );
}

export function PhotoPicker({ store }: { store: ChatStore }): JSX.Element {
  return (
    <>
      <button
        type="button"
        class="round"
        aria-label={say("photo.add")}
        onClick={(event) => (event.currentTarget.nextSibling as HTMLElement).click()}
      >
        <Icon name="photo" />
      </button>
      <input
        type="file"
        accept="image/*"
        multiple
        hidden
        onChange={({ currentTarget: picker }) => {
          sendPhotos(store, [...(picker.files ?? [])]);
          picker.value = "";
        }}
      />
    </>
  );
}
