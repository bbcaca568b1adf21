// Free of zod, so that the console can ask too.
import type { RequestState } from "./request.ts";

/** Whether it has its remedy, its own or a larger request's. One that was declined or withdrawn can still get one. */
export function isAnswered({ state }: { state: RequestState }): boolean {
  return state === "under_way" || state === "done" || state === "superseded";
}
