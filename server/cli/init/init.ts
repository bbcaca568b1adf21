import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { type Policy, policySchema } from "../../../schema/domain/policy.ts";
import { StartupError } from "../../ports/startup-error.ts";
import { defaultPolicy } from "../../shop/policy/default-policy.ts";
import { DEFAULT_FILE } from "../config-file.ts";
import { parseFlags } from "../flags.ts";
import { POLICY_FOLDER } from "../policy-folder.ts";
import { writePolicy } from "../policy-writer.ts";
import { writeTextFile } from "../text-file.ts";
import { type Answers, askAll } from "./answers.ts";
import { startInterview } from "./questions.ts";

export const INIT_HELP = `Usage: handrail init [FOLDER] [--site URL] [--source TYPE] [more flags] [--yes]

  FOLDER             where handrail.yaml and policy/ are written (default: here). Nothing is overwritten
  --site URL         your shop's address
  --source TYPE      shopify (with --shop NAME), woocommerce, stripe or http (with --source-url URL)
  --public-url URL   where Handrail will be reached (default: http://127.0.0.1:8787)
  --timezone ZONE    default: this machine's
  --currency CODE    default: USD
  --mail TYPE        resend, gmail, microsoft, smtp (with --smtp-host HOST) or none
                     (default: smtp with --smtp-host, gmail or microsoft if --mail-in names it, and otherwise resend)
  --mail-from EMAIL  default: help@ your shop's host
  --mail-in WAY      how customers' mail arrives: gmail, microsoft, imap (with --imap-host HOST), resend,
                     cloudflare, raw or none (the default)
  --yes              ask nothing and take the defaults, as happens without a terminal`;

const text = { type: "string" } as const;
const FLAGS = {
  site: text,
  source: text,
  shop: text,
  "source-url": text,
  "public-url": text,
  timezone: text,
  currency: text,
  mail: text,
  "mail-from": text,
  "smtp-host": text,
  "mail-in": text,
  "imap-host": text,
  yes: { type: "boolean", short: "y" },
} as const;

const HEADING = "# Secrets stay out of this file: each name in braces is read from the environment.\n";

export async function init(args: string[]): Promise<string> {
  const { values, positionals } = parseFlags({ args, options: FLAGS, allowPositionals: true });
  if (positionals.length > 1) throw new StartupError("Give one folder.");
  const [folder = "."] = positionals;
  const file = join(folder, DEFAULT_FILE);
  const policyFolder = join(folder, POLICY_FOLDER);
  const refuseToOverwrite = (): void => {
    const taken = [file, policyFolder].find(existsSync);
    if (taken) throw new StartupError(`${taken} exists, so nothing was written. Move it, or name another folder.`);
  };

  refuseToOverwrite();
  const interview = startInterview(values, !values.yes && Boolean(process.stdin.isTTY && process.stdout.isTTY));
  const answers = await askAll(interview).finally(interview.close);
  refuseToOverwrite();

  const yaml = stringify(answers.config, { lineWidth: 0 });
  writePolicy(policyFolder, firstPolicy(answers));
  writeTextFile(file, HEADING + yaml);
  return [`\nWrote ${file} and ${policyFolder}/.`, ...nextSteps(answers, yaml, folder)].join("\n");
}

/** The default limits are dollars. Another currency gets zero, since 100 of it may be worth anything. */
function firstPolicy({ timezone, currency }: Answers): Policy {
  const policy = { ...defaultPolicy(false), timezone };
  if (currency === "USD") return policy;
  const none = { [currency]: "0" };
  const { refunds } = policy;
  const limits = { autoApproveUpTo: none, perCustomer: { ...refunds.perCustomer, amount: none }, perDay: none };
  return policySchema.parse({ ...policy, refunds: { ...refunds, ...limits } });
}

function nextSteps({ config, currency, mailSteps, needsWorker }: Answers, yaml: string, folder: string): string[] {
  const variables = new Set([...yaml.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => name));
  // The demo's store refuses a live shop, and trying the demo first is the usual way here.
  const data = existsSync(join(folder, ".handrail")) ? " --data .handrail-live" : "";
  const start = needsWorker
    ? `deploy to Cloudflare as the manual's Deploy page says, and then:  handrail policy publish --url ${config.publicUrl}`
    : `then:  handrail start${data}`;
  return [
    "Staff approve every refund and change until you choose another mode in the policy.",
    ...(currency === "USD" ? [] : [`The limits for automatic refunds in ${currency} are 0 until you set them.`]),
    ...(config.mail ? [] : ["With no mail, customers can be verified only by an identity token from your site."]),
    ...mailSteps,
    "",
    folder === "." ? "Next:" : `Next, in ${folder}:`,
    "  1. Set these in the environment:",
    ...[...variables].map((name) => `       ${name}`),
    "       ANTHROPIC_API_KEY (without it, Handrail runs in guided mode)",
    "       ANTHROPIC_WORKSPACE_ID (only if that key is not scoped to one workspace)",
    "  2. Check the connections:  handrail doctor --email A_CUSTOMERS_ADDRESS",
    `  3. Read ${POLICY_FOLDER}/policy.yaml, ${start}`,
    "  4. Add this to your shop's pages:",
    "",
    `     <script src="${config.publicUrl}/widget.js" async></script>`,
    "",
  ];
}
