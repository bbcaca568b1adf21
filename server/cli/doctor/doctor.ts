import type { Config, TrackingConfig } from "../../../schema/config/config.ts";
import type { McpServerConfig } from "../../../schema/config/mcp.ts";
import type { Policy } from "../../../schema/domain/policy.ts";
import { readMailbox } from "../../../schema/typed/mailbox.ts";
import { modeOf, TRAITS } from "../../actions/traits.ts";
import type { Finding, OrderSource } from "../../ports/order-source.ts";
import { StartupError } from "../../ports/startup-error.ts";
import { lackedBy } from "../../rules/abilities.ts";
import { longestWindow } from "../../rules/terms/window.ts";
import { loadSettings } from "../../runtime/config/settings.ts";
import { connectModel } from "../../runtime/connect-model.ts";
import { defaultPolicy } from "../../shop/policy/default-policy.ts";
import { createSources } from "../../sources/create-sources.ts";
import { EasyPost } from "../../sources/easypost/easypost.ts";
import { listMcpTools, mcpProvider } from "../../tools/mcp/provider.ts";
import { connectActions } from "../../tools/own-actions/connect.ts";
import { ownActionTools } from "../../tools/own-actions/tool.ts";
import { readConfigFile } from "../config-file.ts";
import { parseFlags } from "../flags.ts";
import { policyBeside, readPolicy } from "../policy-folder.ts";
import { checkMail } from "./mail.ts";
import { checkMailIn } from "./mail-in.ts";
import { checkModel } from "./model.ts";
import { inspectOrders } from "./orders.ts";
import { checkOwnActions } from "./own-actions.ts";
import { checkReturns } from "./returns.ts";
import { readLivePolicy, recentRefusals } from "./store.ts";

export const DOCTOR_HELP = `Usage: handrail doctor [--config FILE] [--email ADDRESS] [--data DIR] [--policy PATH] [--mail-wait N]

  Checks the models, mail out and in, each source, MCP server and own action. It never writes to a source or runs
  an action. With mail.inbound it mails your own support address, to see that customers' answers arrive. It sends no
  other mail.

  --config FILE     default: handrail.yaml
  --email ADDRESS   also shows that customer's orders, raw beside normalised
  --data DIR        the store whose live policy to check against (default: .handrail)
  --policy PATH     a policy to check against instead
  --mail-wait N     how many seconds to wait for that mail (default: 30). With 0, none is sent`;

const FLAGS = {
  config: { type: "string" },
  email: { type: "string" },
  data: { type: "string", default: ".handrail" },
  policy: { type: "string" },
  "mail-wait": { type: "string", default: "30" },
} as const;

const NOBODY = "handrail-doctor@example.com";

type Section = [title: string, findings: Finding[] | Promise<Finding | Finding[]>];

export async function doctor(args: string[]): Promise<string> {
  const { report, failed } = await examine(args, process.env);
  if (failed) process.exitCode = 1;
  return report;
}

export async function examine(
  args: string[],
  variables: NodeJS.ProcessEnv,
): Promise<{ report: string; failed: boolean }> {
  const flags = parseFlags({ args, options: FLAGS }).values;
  const email = flags.email === undefined ? undefined : readMailbox(flags.email);
  if (email === null) throw new StartupError(`--email must be an email address, not "${flags.email}".`);
  if (!/^\d{1,4}$/.test(flags["mail-wait"])) throw new StartupError("--mail-wait must be a number of seconds.");
  const file = readConfigFile(flags.config, variables);
  const { config, model } = loadSettings(variables, file);
  if (config.demo && email)
    throw new StartupError("--email needs a shop's own configuration. handrail init writes one.");
  const { policy, origin } = choosePolicy(flags, file?.name, config);
  const sources = createSources(config.sources, fetch);
  const orders = email ? inspectOrders(config.sources, email, policy) : null;

  // Their problems have a section of their own.
  const providers = config.mcp.map((server) => mcpProvider({ config: server, fetch }, () => {}));
  const actions = connectActions(config, fetch);
  providers.push(ownActionTools(new Map(actions.map((action) => [action.id, action]))));
  const sections: Section[] = [["Model", checkModel(connectModel(model, fetch), policy, providers)]];
  if (config.demo) {
    sections.push(["Shop", [{ level: "warning", message: "This is the demo shop. handrail init connects your own." }]]);
  } else {
    sections.push(...mailSections(config, flags.data, Number(flags["mail-wait"]) * 1000));
    if (sources.length === 0)
      sections.push(["Sources", [{ level: "warning", message: "There is none, so no order can be found." }]]);
  }
  for (const source of sources) {
    const findings = checkSource(source, policy).then((found) => [...found, ...checkRemedies(source, policy)]);
    sections.push([`Source ${source.id}`, findings]);
  }
  if (config.tracking) sections.push(["Tracking", checkTracking(config.tracking)]);
  sections.push(["Returns", checkReturns(policy, config.tracking !== undefined && !config.demo)]);
  const readServers = config.mcp.filter(({ readOnlyTools }) => Object.keys(readOnlyTools).length > 0);
  for (const server of readServers) sections.push([`MCP ${server.id}`, checkMcp(server)]);
  if (actions.length > 0) sections.push(["Own actions", checkOwnActions(actions, policy, email)]);
  if (config.a2a && !config.demo) sections.push(["A2A", checkA2a(config)]);
  const refusals = recentRefusals(flags.data);
  if (refusals.length > 0) sections.push(["Deliveries", refusals]);
  if (orders) sections.push([`Orders of ${email}`, orders.then(({ findings }) => findings)]);

  const results = await Promise.all(
    sections.map(async ([title, pending]) => ({ title, findings: [await pending].flat() })),
  );
  const count = (level: Finding["level"]): number =>
    results.flatMap(({ findings }) => findings).filter((finding) => finding.level === level).length;
  const blocks = [
    `Checking against ${origin}.`,
    ...results.map(({ title, findings }) =>
      [title, ...findings.map(({ level, message }) => `  ${level.padEnd(9)}${message}`)].join("\n"),
    ),
    ...((await orders)?.tables ?? []),
    `Errors: ${count("error")}. Warnings: ${count("warning")}.`,
  ];
  // A source's text must not steer the terminal.
  return { report: blocks.join("\n\n").replace(/[^\P{Cc}\n]/gu, "?"), failed: count("error") > 0 };
}

function mailSections({ mail, publicUrl }: Config, dataDir: string, waitMs: number): Section[] {
  const sending = checkMail(mail);
  if (!mail?.inbound) return [["Mail", sending]];
  const { inbound } = mail;
  const reading = sending.then(({ level }) =>
    checkMailIn(inbound, { mail, publicUrl, dataDir, waitMs: level === "error" ? 0 : waitMs }),
  );
  return [
    ["Mail", sending],
    ["Mail in", reading],
  ];
}

/** The policy that `handrail start` would run under, unless one is named. */
function choosePolicy(
  flags: { policy?: string; data: string },
  configFile: string | undefined,
  { demo, actions }: Config,
): { policy: Policy; origin: string } {
  const live = flags.policy === undefined ? readLivePolicy(flags.data) : null;
  if (live) return { policy: live, origin: `the live policy in ${flags.data}` };
  const path = flags.policy ?? policyBeside(configFile, demo);
  if (path === null) return { policy: defaultPolicy(demo), origin: "the default policy" };
  return {
    policy: readPolicy(path, { declared: actions.map(({ id }) => id) }).policy,
    origin: `the policy in ${path}`,
  };
}

async function checkSource(source: OrderSource, policy: Policy): Promise<Finding[]> {
  if (source.check) return source.check({ windowDays: longestWindow(policy, Date.now()) });
  const listing = await source.listOrders(NOBODY);
  return listing.ok
    ? [{ level: "ok", message: "It answered a search for orders. The right to write was not tried." }]
    : [{ level: "error", message: listing.error.message }];
}

/** It is no fault, but an owner who has turned a remedy on would wonder why nobody gets it. */
function checkRemedies({ capabilities, fulfils }: OrderSource, policy: Policy): Finding[] {
  const lacked = fulfils ? [] : lackedBy(capabilities).filter((kind) => modeOf(policy, kind) !== "off");
  const names = lacked.map((kind) => TRAITS[kind].words.noun).join(", ");
  return names
    ? [
        {
          level: "ok",
          message: `The policy has these on, but this source lacks them, so they are not offered: ${names}.`,
        },
      ]
    : [];
}

function checkA2a({ mail, publicUrl }: Config): Finding[] {
  if (!mail)
    return [{ level: "warning", message: "Without mail no code can be sent, so assistants get no order data." }];
  return publicUrl
    ? [{ level: "ok", message: `Assistants find the agent card under ${publicUrl}.` }]
    : [
        {
          level: "warning",
          message: "Without publicUrl no Confirm link can be mailed, so no request of an assistant's can go ahead.",
        },
      ];
}

async function checkTracking(config: TrackingConfig): Promise<Finding> {
  const checked = await new EasyPost(config, fetch).checkKey();
  return checked.ok
    ? { level: "ok", message: "EasyPost accepted the key." }
    : { level: "error", message: checked.error.message };
}

async function checkMcp(config: McpServerConfig): Promise<Finding[]> {
  const { tools, problems } = await listMcpTools({ config, fetch });
  return [
    ...Object.keys(tools ?? {}).map(
      (name): Finding => ({ level: "ok", message: `${name} can be given to a specialist.` }),
    ),
    ...problems.map((message): Finding => ({ level: "error", message })),
  ];
}
