import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Policy, type PolicyVersion, policySchema } from "../../schema/domain/policy.ts";
import { unlistedModels } from "../model/model-ids.ts";
import { StartupError } from "../ports/startup-error.ts";
import type { Variables } from "../runtime/config/parse-config.ts";
import { policyCheckSchema } from "../shop/policy/check.ts";
import { policyVersionSchema, publishedSchema } from "../shop/policy/schemas.ts";
import {
  type ArticleFiles,
  changedArticles,
  digests,
  fetchArticles,
  publishArticles,
  readArticles,
  unpublishedArticles,
  writeArticles,
} from "./article-folder.ts";
import { parseFlags } from "./flags.ts";
import { backtestReport } from "./policy-backtest.ts";
import { type Base, digest, readBase, writeBase } from "./policy-base.ts";
import { filesIn, mainFileIn, readPolicy, YAML_FILE } from "./policy-folder.ts";
import { isSingleFile, writePolicy } from "./policy-writer.ts";
import { type StaffClient, staffClient } from "./staff-client.ts";

export const POLICY_HELP = `Usage: handrail policy check | export | backtest | publish [PATH] [--url URL]

  PATH            a folder (default: policy) or one YAML or JSON file
  check           names each fault and warning with its file and line; needs no server
  export          writes the live policy and help articles
  backtest        lists past requests that the files and the live policy decide differently
  publish         shows the backtest, then makes the files live
  --url URL       where you reach Handrail (default: http://127.0.0.1:8787)
  --note TEXT     kept with the new version
  --force         lets publish replace newer live changes, and export replace unpublished ones
  --strict        treats warnings as faults
  --insecure      allows plain HTTP beyond this machine

Environment:
  HANDRAIL_TOKEN  an admin's API token; without it, HANDRAIL_ADMIN_TOKEN is used`;

const FLAGS = {
  url: { type: "string", default: "http://127.0.0.1:8787" },
  note: { type: "string" },
  force: { type: "boolean", default: false },
  strict: { type: "boolean", default: false },
  insecure: { type: "boolean", default: false },
} as const;

const LISTED_AT_PUBLISH = 20;

interface Job {
  path: string;
  note?: string;
  force: boolean;
  strict: boolean;
  connect(): StaffClient;
}

const VERBS = new Map<string, (job: Job) => string[] | Promise<string[]>>([
  ["check", check],
  ["export", exportFiles],
  ["backtest", backtest],
  ["publish", publish],
]);

/** Returns what to print. */
export async function policy(args: string[], variables: Variables = process.env): Promise<string> {
  const { values, positionals } = parseFlags({ args, options: FLAGS, allowPositionals: true });
  const [verb = "", path = "policy", ...extra] = positionals;
  const run = VERBS.get(verb);
  if (!run || path === "" || extra.length > 0) throw new StartupError(POLICY_HELP);
  if (verb !== "export" && !existsSync(path)) {
    throw new StartupError(`There is no folder or file named ${path}. handrail policy export writes one.`);
  }
  const lines = await run({ ...values, path, connect: () => staffClient(values.url, values.insecure, variables) });
  return lines.join("\n");
}

function check(job: Job): string[] {
  const { warnings } = readPolicy(job.path);
  readArticles(job.path);
  return [...warn(warnings, job), `${job.path} is valid.`];
}

async function exportFiles({ path, force, connect }: Job): Promise<string[]> {
  const call = connect();
  const live = await readLive(call);
  const local = localDigest(path, live);
  const isLive = local === digest(live.policy);
  const base = force ? null : readBase(path);
  const ownArticles: ArticleFiles = readArticles(path) ?? new Map();
  const articles: ArticleFiles = isSingleFile(path) ? new Map() : await fetchArticles(call, path);
  const isEdited = local !== null && !isLive && local !== base?.policy;
  const [edited] = isEdited ? [path] : unpublishedArticles(ownArticles, articles, base?.articles ?? {});
  if (edited && !force) {
    throw new StartupError(
      `${edited} holds changes that were never published. Publish them, export elsewhere, or discard them with --force.`,
    );
  }
  // Files that already say the same keep their comments and layout.
  if (!isLive) writePolicy(path, live.policy);
  writeArticles(ownArticles, articles);
  writeBase(path, { version: live.version, policy: digest(live.policy), articles: digests(articles) });
  return [`Exported version ${live.version} to ${path}.`];
}

async function backtest(job: Job): Promise<string[]> {
  const call = job.connect();
  const { policy: draft, warnings } = readPolicy(job.path, {
    kept: (await readLive(call)).policy.specialists,
    declared: "any",
  });
  return [...warn(warnings, job), ...(await checkModels(call, draft)), ...(await backtestReport(call, draft))];
}

async function publish(job: Job): Promise<string[]> {
  const { path, note, force } = job;
  const call = job.connect();
  const live = await readLive(call);
  const { policy: draft, warnings } = readPolicy(path, { kept: live.policy.specialists, declared: "any" });
  const lines = warn(warnings, job);
  const base = readBase(path);
  const known = base?.articles ?? {};
  const articles = readArticles(path);
  const changed = articles ? changedArticles(articles, await fetchArticles(call, path), known, force) : [];
  let { version } = live;
  if (digest(draft) === digest(live.policy)) lines.push(`The policy is unchanged: version ${version} stays live.`);
  else {
    if (!force) refuseStale(path, base, live);
    lines.push(...(await checkModels(call, draft)));
    lines.push(...(await backtestReport(call, draft, LISTED_AT_PUBLISH)));
    ({ version } = await call("PUT", "/v1/policy", publishedSchema, { baseVersion: version, policy: draft, note }));
    lines.push(`Published version ${version}.`);
  }
  // Recorded first, so that a retry after a failure among the articles is not taken for an outdated folder.
  const published = { version, policy: digest(draft), articles: known };
  writeBase(path, published);
  if (!articles) return lines;
  lines.push(...(await publishArticles(call, articles, changed)));
  writeBase(path, { ...published, articles: digests(articles) });
  return lines;
}

/** Only the server can ask Anthropic about a model that Handrail does not list. */
async function checkModels(call: StaffClient, draft: Policy): Promise<string[]> {
  const places = unlistedModels(draft).map(({ path }) => path);
  if (places.length === 0) return [];
  const { issues, warnings } = await call("POST", "/v1/policy/check", policyCheckSchema, { policy: draft });
  if (issues.length > 0) throw new StartupError(issues.map(({ path, message }) => `${path}: ${message}`).join("\n"));
  return warnings.filter(({ path }) => places.includes(path)).map(({ message }) => `Warning: ${message}`);
}

function refuseStale(path: string, base: Base | null, live: PolicyVersion): void {
  // Version 1 is Handrail's default or came from files, so it holds no edit made in the console.
  if (live.version === 1 || base?.policy === digest(live.policy)) return;
  const origin = base ? `is based on version ${base.version}` : "was not exported from this shop";
  throw new StartupError(
    `Nothing was published: ${path} ${origin}, and the live version ${live.version} has changes that it may lack.\n` +
      "Export to another folder and bring your edits over, or replace the live version with --force.",
  );
}

async function readLive(call: StaffClient): Promise<PolicyVersion> {
  const { version, policy: document } = await call("GET", "/v1/policy", policyVersionSchema);
  const parsed = policySchema.safeParse(document);
  if (parsed.success) return { version, policy: parsed.data };
  throw new StartupError(
    `The server runs another release of Handrail; use the same.\n${z.prettifyError(parsed.error)}`,
  );
}

/** Null where nothing would be overwritten. Files with faults are somebody's edit, and equal no policy. */
function localDigest(path: string, live: PolicyVersion): string | null {
  const isUsed = isSingleFile(path)
    ? existsSync(path)
    : mainFileIn(path) || filesIn(join(path, "specialists"), YAML_FILE)[0];
  try {
    return isUsed ? digest(readPolicy(path, { kept: live.policy.specialists, declared: "any" }).policy) : null;
  } catch (error) {
    if (error instanceof StartupError) return "invalid";
    throw error;
  }
}

function warn(warnings: string[], { strict }: Job): string[] {
  if (strict && warnings.length > 0) throw new StartupError(warnings.join("\n"));
  return warnings.map((warning) => `Warning: ${warning}`);
}
