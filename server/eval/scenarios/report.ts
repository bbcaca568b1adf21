import { passed, type Score } from "./evaluate.ts";

export interface Report {
  /** Names the models, and their address when it is not Anthropic's. */
  ranOn: string;
  customerModel: string | null;
  k: number;
  /** Scenarios whose customer needs a model, in a run without one. */
  skipped: string[];
  /** A benchmark's tasks that ask for something that Handrail has no tool for. They are played, and count. */
  outOfReach?: string[];
  /** Why it ended early, and what the scores therefore leave out. */
  stopped?: { cause: string; unfinished: string[] };
  /** For all runs, the played customers included. */
  microdollars: number;
  ms: number;
  scores: Score[];
}

const ANTHROPIC = "https://api.anthropic.com";

/** `baseUrl` is null in guided mode. */
export function describeModels(scores: Score[], baseUrl: string | null): string {
  if (baseUrl === null) return "guided mode, no model";
  const names = [...new Set(scores.flatMap(({ models }) => models))].join(", ") || "no model that answered";
  // The origin and path leave out any credentials in the address.
  const { origin, pathname } = new URL(baseUrl);
  if (origin === ANTHROPIC) return names;
  const address = origin + pathname.replace(/\/$/, "");
  return `whatever answers as ${names} at ${address}, which is not Anthropic's API`;
}

export function renderReport(report: Report): string {
  const { ranOn, customerModel, k, skipped, outOfReach = [], stopped, microdollars, ms, scores } = report;
  const percent = (share: number | null): string => (share === null ? "n/a" : `${(share * 100).toFixed(1)}%`);
  const row = (label: string, cell: (score: Score) => string): string =>
    label.padEnd(18) + scores.map((score) => cell(score).padStart(13)).join("");
  const failures = scores.flatMap(({ design, scenarios }) =>
    scenarios.flatMap(({ name, runs }) => {
      if (runs.every(passed)) return [];
      const faults = [...new Set(runs.flatMap((run) => run.faults))].map((fault) => `    ${fault}`);
      const heading = `✗ ${name}${design === "baseline" ? " (baseline)" : ""}`;
      return [`${heading}: ${runs.filter(passed).length} of ${k} passed`, ...faults];
    }),
  );
  return [
    ...(failures.length > 0 ? [...failures, ""] : []),
    ...(stopped
      ? [`Stopped early: ${stopped.cause}.`, `Unfinished, and in no score: ${stopped.unfinished.join("; ")}`]
      : []),
    `Ran on: ${ranOn}`,
    ...(customerModel ? [`Customers with a goal played by: ${customerModel}`] : []),
    `Scenarios: ${scores[0]?.scenarios.length}, runs of each: ${k}`,
    ...(skipped.length > 0 ? [`Skipped, as a model must play the customer: ${skipped.length}`] : []),
    ...(outOfReach.length > 0
      ? [`Counted, though Handrail has no tool for a part of them: ${outOfReach.join(", ")}`]
      : []),
    "",
    ...(scores.length > 1 ? [row("", ({ design }) => design)] : []),
    row("pass^1", ({ pass1 }) => percent(pass1)),
    ...(k > 1 ? [row(`pass^${k}`, ({ passK }) => percent(passK))] : []),
    ...(scores.some(({ routingAccuracy }) => routingAccuracy !== null)
      ? [row("Routing accuracy", ({ routingAccuracy }) => percent(routingAccuracy))]
      : []),
    row("Cost a chat", ({ microdollarsPerRun }) => dollars(microdollarsPerRun)),
    row("Time a chat", ({ msPerRun }) => seconds(msPerRun)),
    "",
    `In all: ${dollars(microdollars)} at list prices, ${seconds(ms)}`,
  ].join("\n");
}

export function dollars(microdollars: number): string {
  return `$${(microdollars / 1e6).toFixed(4)}`;
}

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}
