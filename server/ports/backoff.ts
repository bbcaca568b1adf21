const LONGEST_WAIT_MS = 60_000;
const STALLED_AFTER_MS = 30_000;

/** How often work that failed asks whether the store takes writes again. */
export const WAIT_FOR_STORE_MS = 2000;

/** The failures in a row of one piece of work. It is kept in memory, as the store may be what fails. */
export class Backoff {
  readonly #firstWaitMs: number;
  #streak: { count: number; first: number; last: number } | null = null;

  constructor(firstWaitMs: number) {
    this.#firstWaitMs = firstWaitMs;
  }

  get failing(): boolean {
    return this.#streak !== null;
  }

  /** It has failed for longer than a passing fault would explain. */
  get stalled(): boolean {
    return this.#streak !== null && this.#streak.last - this.#streak.first >= STALLED_AFTER_MS;
  }

  /** Zero after a success. */
  get retryAt(): number {
    if (!this.#streak) return 0;
    return this.#streak.last + Math.min(this.#firstWaitMs * 2 ** (this.#streak.count - 1), LONGEST_WAIT_MS);
  }

  fail(now: number): void {
    this.#streak = { count: (this.#streak?.count ?? 0) + 1, first: this.#streak?.first ?? now, last: now };
  }

  succeed(): void {
    this.#streak = null;
  }
}
