/** Waits, but no longer than until the browser is back online or `signal` aborts. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, milliseconds);
    function finish(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", finish);
      globalThis.removeEventListener?.("online", finish);
      resolve();
    }
    signal?.addEventListener("abort", finish);
    globalThis.addEventListener?.("online", finish);
  });
}
