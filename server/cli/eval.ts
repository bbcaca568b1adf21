import { isOutOfReach, runRetailTask } from "../eval/retail/run.ts";
import { evaluate, type Progress, type Trial } from "../eval/scenarios/evaluate.ts";
import { describeModels, dollars, type Report, renderReport } from "../eval/scenarios/report.ts";
import { type Design, runScenario, type Setup } from "../eval/scenarios/run.ts";
import { WatchedModel } from "../eval/scenarios/watched-model.ts";
import { StartupError } from "../ports/startup-error.ts";
import { connectModel, readModelSettings } from "../runtime/connect-model.ts";
import { memoryStages } from "../runtime/node/stage.ts";
import { readMarkdownFiles } from "../shop/articles/files/read.ts";
import { sampleArticles } from "../shop/articles/sample-articles.ts";
import type { Article } from "../shop/articles/schemas.ts";
import { defaultPolicy } from "../shop/policy/default-policy.ts";
import { readArticles } from "./article-folder.ts";
import { parseFlags } from "./flags.ts";
import { readPolicy } from "./policy-folder.ts";
import { isRetailFolder, readRetailData, readRetailTasks, refuseNearMiss } from "./retail-files.ts";
import { readScenarios } from "./scenario-files.ts";

export const EVAL_HELP = `Usage: handrail eval [FOLDER] [--policy PATH] [-k N] [--tasks IDS] [--baseline] [--jobs N] [--json]

  FOLDER          scenario files, or one file (default: those that Handrail ships),
                  or tau2-bench's retail folder, with db.json and tasks.json
  --policy PATH   a policy folder or file (default: the demo shop's policy)
  -k N            runs of each scenario (default: 3, and 4 for tau2-bench)
  --tasks IDS     only these tau2-bench tasks, such as 0,5,12
  --baseline      also run one agent that has all the tools
  --jobs N        runs at a time (default: 4)
  --json          print the report as JSON, with every run

It uses ANTHROPIC_API_KEY, which costs money, and guided mode without one. It exits with 1 when a run fails.
Ctrl-C stops it, and reports what was finished.`;

const BAR_WIDTH = 24;
const NEEDS_PLAYER = "A model must play these customers. Set ANTHROPIC_API_KEY.";

export async function runEval(args: string[]): Promise<string> {
  const { values, positionals } = parseFlags({
    args,
    allowPositionals: true,
    options: {
      policy: { type: "string" },
      k: { type: "string", short: "k" },
      tasks: { type: "string" },
      jobs: { type: "string", default: "4" },
      baseline: { type: "boolean", default: false },
      json: { type: "boolean", default: false },
    },
  });
  if (positionals.length > 1) throw new StartupError("Give one folder or one file of scenarios.");
  const [path] = positionals;
  const isRetail = path !== undefined && isRetailFolder(path);
  if (path !== undefined && !isRetail) refuseNearMiss(path);
  if (values.tasks !== undefined && !isRetail) {
    throw new StartupError("--tasks needs tau2-bench's retail folder, which holds db.json and tasks.json.");
  }
  const k = count("-k", values.k ?? (isRetail ? "4" : "3"));
  const jobs = count("--jobs", values.jobs);
  const policy =
    values.policy === undefined ? defaultPolicy(true) : readPolicy(values.policy, { declared: "any" }).policy;
  const settings = readModelSettings(process.env);
  const stop = new AbortController();
  const connected = connectModel(settings, fetch);
  const model = connected && new WatchedModel(connected, stop);
  const openStage = memoryStages(model, isRetail ? [] : articlesOf(values.policy));
  const setup = { policy, model, customerModel: policy.models.fallback, openStage };
  const { trials, ...about } = isRetail ? retailSuite(path, values.tasks, setup) : scenarioSuite(path, setup);
  if (values.baseline && !model) throw new StartupError("--baseline compares agents, so it needs ANTHROPIC_API_KEY.");

  const began = performance.now();
  const designs: Design[] = values.baseline ? ["specialists", "baseline"] : ["specialists"];
  const chats = trials.length * k * designs.length;
  if (model) process.stderr.write(`Chats to play: ${chats}. Their model calls cost money. Ctrl-C stops them.\n`);
  const onRun = (progress: Progress): void => showProgress(progress, model?.microdollars);
  const { scores, unfinished } = await stoppingOnSignals(stop, () =>
    evaluate(trials, { k, jobs, designs, stopped: stop.signal, onRun }),
  );
  const microdollars = model?.microdollars ?? 0;
  const stopped = unfinished.length > 0 ? { cause: String(stop.signal.reason), unfinished } : undefined;
  if (stopped && process.stderr.isTTY) process.stderr.write("\n");
  if (stopped && unfinished.length === trials.length) {
    throw new StartupError(`Stopped with no score, after spending ${dollars(microdollars)}: ${stopped.cause}.`);
  }
  const report: Report = {
    ranOn: describeModels(scores, settings?.baseUrl ?? null),
    ...about,
    outOfReach: about.outOfReach?.filter((name) => !unfinished.includes(name)),
    stopped,
    k,
    microdollars,
    ms: performance.now() - began,
    scores,
  };
  if (stopped || scores[0]?.pass1 !== 1) process.exitCode = 1;
  return values.json ? JSON.stringify(report, null, 2) : renderReport(report);
}

async function stoppingOnSignals<Value>(stop: AbortController, work: () => Promise<Value>): Promise<Value> {
  const interrupt = (): void => stop.abort("it was interrupted");
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    return await work();
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}

type Suite = { trials: Trial[] } & Pick<Report, "customerModel" | "skipped" | "outOfReach">;

function scenarioSuite(path: string | undefined, setup: Setup): Suite {
  const all = readScenarios(path);
  const scenarios = all.filter(({ customer }) => setup.model || !customer.goal);
  if (scenarios.length === 0) throw new StartupError(NEEDS_PLAYER);
  return {
    trials: scenarios.map((scenario) => ({
      name: scenario.name,
      run: (design) => runScenario(scenario, design, setup),
    })),
    customerModel: scenarios.some(({ customer }) => customer.goal) ? setup.customerModel : null,
    skipped: all.filter((scenario) => !scenarios.includes(scenario)).map(({ name }) => name),
  };
}

function retailSuite(folder: string, ids: string | undefined, { model, ...setup }: Setup): Suite {
  const data = readRetailData(folder);
  const tasks = readRetailTasks(folder, data, ids?.split(/[\s,]+/).filter(Boolean));
  if (!model) throw new StartupError(NEEDS_PLAYER);
  return {
    trials: tasks.map((task) => ({
      name: task.name,
      run: (design) => runRetailTask(task, design, { ...setup, model }),
    })),
    customerModel: setup.customerModel,
    skipped: [],
    outOfReach: tasks.filter(isOutOfReach).map(({ name }) => name),
  };
}

function articlesOf(policyPath: string | undefined): Article[] {
  const files = policyPath === undefined ? null : readArticles(policyPath);
  if (!files) return sampleArticles();
  const read = readMarkdownFiles([...files.values()]);
  if (!read.ok) throw new StartupError(read.error.message);
  return read.value;
}

function count(flag: string, typed: string): number {
  if (/^([1-9]\d?|100)$/.test(typed)) return Number(typed);
  throw new StartupError(`${flag} must be a number from 1 to 100, not "${typed}".`);
}

/** A bar on a terminal; in a log, a line for each tenth. */
function showProgress({ done, failed, total }: Progress, microdollars: number | undefined): void {
  const spent = microdollars === undefined ? "" : `, ${dollars(microdollars)} so far`;
  const status = `${done} of ${total} runs, ${failed} failed${spent}`;
  if (process.stderr.isTTY) {
    const bar = "█".repeat(Math.round((done / total) * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    process.stderr.write(`\r${bar} ${status}${done === total ? "\n\n" : ""}`);
  } else if (done === total || done % Math.ceil(total / 10) === 0) {
    process.stderr.write(`${status}\n`);
  }
}
