import type { WidgetSettings } from "../../schema/customer-api.ts";
import type { Call, Commands, MountChat, MountedChat } from "./contract.ts";
import { createLauncher, type Launcher } from "./launcher.ts";
import { createSessionStore } from "./session-store.ts";
import { createSlot } from "./storage.ts";

/** Where the panel covers the whole page. The same query is in the chat's panel.css. */
const FULL_SCREEN = "(max-width: 480px), (max-height: 480px)";

async function fetchSettings(baseUrl: string): Promise<WidgetSettings> {
  const response = await fetch(`${baseUrl}/v1/widget`);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

function documentParsed(): Promise<unknown> {
  return new Promise((resolve) => (document.body ? resolve(null) : addEventListener("DOMContentLoaded", resolve)));
}

function report(error: unknown): void {
  console.error("Handrail could not load.", error);
}

function install(baseUrl: string): Commands {
  const sessions = createSessionStore(baseUrl);
  const leftOpen = createSlot<true>("sessionStorage", `handrail:open:${baseUrl}`);
  let isOpen = false;
  let identityToken: string | null = null;
  let launcher: Launcher | undefined;
  let settings: WidgetSettings;
  let chat: MountedChat | undefined;

  async function loadChat({ root, container }: Launcher): Promise<void> {
    // In a variable, because the build wraps an address that it can read in a preloader.
    const address = `${baseUrl}/widget/chat.js`;
    const { mountChat }: { mountChat: MountChat } = await import(/* @vite-ignore */ address);
    chat ??= mountChat({ baseUrl, root, container, settings, sessions, identityToken, close });
  }

  async function show(takeFocus: boolean): Promise<void> {
    isOpen = true;
    if (!launcher) return;
    try {
      if (!chat) await loadChat(launcher);
    } catch (error) {
      isOpen = false;
      report(error);
    }
    if (!isOpen) return;
    leftOpen.write(true);
    launcher.show(true);
    if (takeFocus) chat?.focus();
  }

  function close(): void {
    const hadFocus = launcher?.root.activeElement;
    isOpen = false;
    leftOpen.write(null);
    launcher?.show(false);
    if (hadFocus) launcher?.button.focus();
  }

  Promise.all([fetchSettings(baseUrl), documentParsed()]).then(([fetched]) => {
    settings = fetched;
    launcher = createLauncher(settings);
    launcher.button.onclick = () => (isOpen && chat ? close() : show(true));
    if (isOpen || (leftOpen.read() && !matchMedia(FULL_SCREEN).matches)) show(isOpen);
  }, report);

  return {
    open: (): void => void show(true),
    close,
    identify(token: string): void {
      identityToken = token;
      chat?.identify(token);
    },
    reset(): void {
      identityToken = null;
      sessions.end();
      chat?.reset();
    },
  };
}

// A second copy of the script leaves the first in charge.
if (!window.Handrail?.open) {
  const queued = window.Handrail?.q ?? [];
  const commands = install((document.currentScript as HTMLScriptElement).src.replace(/\/widget\.js.*/, ""));
  const run = (...[name, argument]: Call): void => {
    if (Object.hasOwn(commands, name)) commands[name](argument as string);
    else console.error(`Handrail has no command "${name}". It has: ${Object.keys(commands).join(", ")}.`);
  };
  window.Handrail = Object.assign(run, commands);
  for (const call of queued) run(...call);
}
