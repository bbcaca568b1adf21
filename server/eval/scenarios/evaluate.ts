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
  onRun?(progress: Progress): void;
}

export async function evaluate(trials: Trial[], plan: Plan): Promise<Score[]> {
  const results = plan.designs.map((design) => ({
    design,
    rows: trials.map((trial) => ({ trial, runs: [] as Run[] })),
  }));
  const work = results.flatMap(({ design, rows }) =>
    rows.flatMap((row) => Array.from({ length: plan.k }, () => ({ design, ...row }))),
  );
  const progress = { done: 0, failed: 0, total: work.length };
  const queue = work.values();
  const worker = async (): Promise<void> => {
    for (const { design, trial, runs } of queue) {
      const run = await trial.run(design);
      runs.push(run);
      progress.done += 1;
      if (!passed(run)) progress.failed += 1;
      plan.onRun?.(progress);
    }
  };
  await Promise.all(Array.from({ length: plan.jobs }, worker));
  return results.map(({ design, rows }) =>
    score(
      design,
      rows.map(({ trial, runs }) => ({ name: trial.name, runs })),
    ),
  );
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
