import type { Money } from "../../../schema/domain/currency.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { type Assumption, type Backtest, type Flip, partSchema } from "../policy/schemas.ts";
import { addTo } from "./caps.ts";
import { type Cost, isMoney, listAmounts, Tally } from "./cost.ts";
import type { CapChange, PastCase } from "./history.ts";
import { Replay, type Replayed } from "./replay.ts";
import { labelOf, notesOn } from "./words.ts";

interface Difference {
  names: string;
  request: string;
  at: number;
  live: Replayed;
  draft: Replayed;
}

function amountOf({ quoted }: Replayed): Money | null {
  return quoted && { minor: quoted.minor, currency: quoted.currency };
}

function toFlip({ names, request, at, live, draft }: Difference): Flip {
  const [caseId, conversationId, orderId]: [string, string, string] = JSON.parse(names);
  const { kind, outcome, cause, rule, needsPhoto } = draft;
  return {
    caseId,
    conversationId,
    orderId,
    at: new Date(at).toISOString(),
    kind,
    title: JSON.parse(request).own?.title,
    fromKind: live.kind === kind ? null : live.kind,
    from: live.outcome,
    to: outcome,
    amount: amountOf(draft),
    fromAmount: live.quoted?.minor === draft.quoted?.minor ? null : amountOf(live),
    cause,
    rule,
    needsPhoto,
    assumed: assumedIn(live, draft),
  };
}

function assumedIn(live: Replayed, draft: Replayed): Assumption[] {
  return live.assumed.length === 0 ? draft.assumed : [...new Set([...draft.assumed, ...live.assumed])];
}

function tagsOf({ refunds }: Policy): string[] {
  return refunds.rules.flatMap(({ when }) => when.tags ?? []).map((tag) => tag.toLowerCase());
}

const cashOf = (cost: Cost | null): number => (cost && isMoney(cost.kind) ? cost.minor : 0);

/** Replays one history under both policies, so that what earlier versions decided is no part of the difference. */
export class Comparison {
  readonly #policies: [live: Policy, draft: Policy];
  readonly #limit: number;
  readonly #live: Replay;
  readonly #draft: Replay;
  /** What the draft gives, less what the live policy gives. */
  readonly #more = new Tally();
  readonly #leftToStaff = new Map<string, number>();
  readonly #assumed = new Map<Assumption, number>();
  /** The tags that only the draft names and no case has had so far, in lower case. */
  readonly #unseenTags: Set<string>;
  /** The latest, with up to as many again before them. */
  #differences: Difference[] = [];
  #cases = 0;
  #changed = 0;
  #tickets = 0;

  /** `limit` is how many of the changed cases to list. */
  constructor(live: Policy, draft: Policy, limit: number) {
    this.#policies = [live, draft];
    this.#limit = limit;
    const known = tagsOf(live);
    this.#unseenTags = new Set(tagsOf(draft).filter((tag) => !known.includes(tag)));
    this.#live = new Replay(live);
    this.#draft = new Replay(draft);
  }

  decide(past: PastCase): void {
    const [live, draft] = [this.#live.decide(past), this.#draft.decide(past)];
    this.#cases++;
    if (this.#unseenTags.size > 0) {
      for (const tag of past.inputs.lineTags.flat()) this.#unseenTags.delete(tag.trim().toLowerCase());
    }
    for (const assumption of assumedIn(live, draft)) addTo(this.#assumed, assumption, 1);
    this.#tally(live.given, draft.given);
    const givesTheSame = live.quoted?.minor === draft.quoted?.minor || live.given?.minor === draft.given?.minor;
    if (live.outcome === draft.outcome && live.kind === draft.kind && givesTheSame) return;

    this.#changed++;
    if (this.#differences.length >= 2 * this.#limit) this.#differences = this.#differences.slice(-this.#limit);
    this.#differences.push({ names: past.names, request: past.request, at: past.inputs.at, live, draft });
    this.#tickets += Number(draft.outcome === "review") - Number(live.outcome === "review");
    if (draft.outcome === "review" && live.given && !draft.given && draft.quoted) {
      addTo(this.#leftToStaff, draft.quoted.currency, Math.min(cashOf(live.given), cashOf(draft.quoted)));
    }
  }

  count(change: CapChange): void {
    // What one policy spares, the other gives more.
    this.#tally(this.#draft.count(change), this.#live.count(change));
  }

  #tally(less: Cost | null, more: Cost | null): void {
    if (less) this.#more.add(less, -1);
    if (more) this.#more.add(more, 1);
  }

  result(): Backtest {
    const parts = partSchema.options
      .map((part) => ({ part, label: labelOf(part), amounts: this.#more.amounts(part) }))
      .filter(({ amounts }) => amounts.length > 0);
    const notes = notesOn(...this.#policies, this.#assumed, [...this.#unseenTags]);
    return {
      cases: this.#cases,
      changed: this.#differences.slice(-this.#limit).map(toFlip),
      totals: {
        changed: this.#changed,
        paid: this.#more.amounts("paid"),
        leftToStaff: listAmounts(this.#leftToStaff),
        tickets: this.#tickets,
        ...(parts.length > 0 && { parts }),
      },
      ...(notes.length > 0 && { notes }),
    };
  }
}
