import { type Signal, signal } from "@preact/signals";

/** A switch that this browser remembers. Where storage is blocked, it lasts until the next reload. */
export function preference(name: string, initial: boolean): Signal<boolean> {
  const key = `handrail-console-${name}`;
  const value = signal(initial);
  try {
    value.value = (localStorage.getItem(key) ?? String(initial)) === "true";
    value.subscribe((next) => localStorage.setItem(key, String(next)));
  } catch {
    // The signal works without storage.
  }
  return value;
}
