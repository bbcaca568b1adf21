export interface Slot<Value> {
  read(): Value | null;
  write(value: Value | null): void;
}

/** One stored value. Where storage is blocked or full, it lasts in memory for as long as the page does. */
export function createSlot<Value>(area: "localStorage" | "sessionStorage", key: string): Slot<Value> {
  let unsaved: Value | null | undefined;
  return {
    read(): Value | null {
      try {
        return unsaved === undefined ? JSON.parse(window[area].getItem(key) ?? "null") : unsaved;
      } catch {
        return null;
      }
    },
    write(value: Value | null): void {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}
