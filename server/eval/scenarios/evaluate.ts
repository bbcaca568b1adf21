import { pause } from "../../ports/waiting.ts";
import type { Design, Run } from "./run.ts";

/** A scenario or a benchmark's task. */
export interface Trial {
  name: string;
  run(design: Design): Promise<Run>;
}

export interface Score {
  design: Design;
  models: string[];
  /** The share of runs that passed. */
  pass1: number;
  /** The share of scenarios that passed all k runs. */
  passK: number;
  routingAccuracy: number | null;
  microdollarsPerRun: number;
  msPerRun: number;
  scenarios: { name: string; runs: Run[] }[];
}

export interface Progress {
  done: number;
  failed: number;
  total: number;
}

interface Plan {
  k: number;
  designs: Design[];
  /** How many runs go on at once. */
  jobs: number;
  /** A run that ends after this may have been cut short, and is dropped. */
  stopped: AbortSignal;
  onRun(progress: Progress): void;
}

interface Evaluation {
  scores: Score[];
  /** The trials that a stop left short of their runs. No score counts them. */
  unfinished: string[];
}

export async function evaluate(trials: Trial[], plan: Plan): Promise<Evaluation> {
  const { k, designs, stopped } = plan;
  const rows = trials.map((trial) => ({ trial, played: [] as { design: Design; run: Run }[] }));
  // A trial's runs are next to each other, so that a stop wastes few.
  const work = rows.flatMap((row) =>
    designs.flatMap((design) => Array.from({ length: k }, () => ({ design, ...row }))),
  );
  const progress = { done: 0, failed: 0, total: work.length };
  const queue = work.values();
  const worker = async (): Promise<void> => {
    for (const { design, trial, played } of queue) {
      const run = await trial.run(design);
      if (stopped.aborted) return;
      played.push({ design, run });
      progress.done += 1;
      if (!passed(run)) progress.failed += 1;
      plan.onRun(progress);
      // Guided mode waits for nothing, and would keep a signal from being heard.
      await pause();
    }
  };
  await Promise.all(Array.from({ length: plan.jobs }, worker));
  const finished = rows.filter(({ played }) => played.length === k * designs.length);
  const scenariosOf = (design: Design): Score["scenarios"] =>
    finished.map(({ trial, played }) => ({
      name: trial.name,
      runs: played.flatMap((each) => (each.design === design ? each.run : [])),
    }));
  return {
    scores: designs.map((design) => score(design, scenariosOf(design))),
    unfinished: rows.filter((row) => !finished.includes(row)).map(({ trial }) => trial.name),
  };
}

export function passed({ faults }: Run): boolean {
  return faults.length === 0;
}

function score(design: Design, scenarios: Score["scenarios"]): Score {
  const runs = scenarios.flatMap((scenario) => scenario.runs);
  const routings = runs.flatMap(({ routedRight }) => routedRight ?? []);
  return {
    design,
    models: [...new Set(runs.flatMap(({ models }) => models))].sort(),
    pass1: mean(runs.map(passed)),
    passK: mean(scenarios.map((scenario) => scenario.runs.every(passed))),
    routingAccuracy: routings.length > 0 ? mean(routings) : null,
    microdollarsPerRun: mean(runs.map(({ microdollars }) => microdollars)),
    msPerRun: mean(runs.map(({ ms }) => ms)),
    scenarios,
  };
}

function mean(values: (number | boolean)[]): number {
  return values.reduce<number>((sum, value) => sum + Number(value), 0) / values.length;
}
