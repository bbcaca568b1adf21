import { StartupError } from "../ports/startup-error.ts";
import { loadSettings } from "../runtime/config/settings.ts";
import { startServer } from "../runtime/node/server.ts";
import { welcome } from "../runtime/welcome.ts";
import { readConfigFile } from "./config-file.ts";
import { parseFlags } from "./flags.ts";
import { policyBeside, readPolicy } from "./policy-folder.ts";

export const START_HELP = `Usage: handrail start [--config FILE] [--port N] [--host H] [--data DIR] [--policy PATH]

  --config FILE   YAML or JSON (default: handrail.yaml). With no configuration, the demo shop runs
  --port N        default: 8787; 0 picks a free one
  --host H        default: 127.0.0.1
  --data DIR      where the database is kept (default: .handrail)
  --policy PATH   a new store's first policy (default: the folder "policy" beside the configuration file)

Environment:
  ANTHROPIC_API_KEY      turns the model on; without it Handrail runs in guided mode
  ANTHROPIC_WORKSPACE_ID for a key that is not scoped to one workspace
  ANTHROPIC_BASE_URL     another address for the Messages API
  HANDRAIL_CONFIG        the configuration as text, in place of a file
  HANDRAIL_SECRET        signs tokens; generated and stored when absent
  HANDRAIL_ADMIN_TOKEN   a bearer token with an owner's rights, 32 characters or more`;

const FLAGS = {
  config: { type: "string" },
  policy: { type: "string" },
  port: { type: "string", default: "8787" },
  host: { type: "string", default: "127.0.0.1" },
  data: { type: "string", default: ".handrail" },
} as const;

export async function start(args: string[]): Promise<void> {
  const { config, port, host, data, policy } = parseFlags({ args, options: FLAGS }).values;
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65535) {
    throw new StartupError(`--port must be a number from 0 to 65535, not "${port}".`);
  }
  // An empty host would listen on every interface.
  if (host === "" || data === "") throw new StartupError(`--${host === "" ? "host" : "data"} must not be empty.`);
  const file = readConfigFile(config, process.env);
  const settings = loadSettings(process.env, file);
  const path = policy ?? policyBeside(file?.name, settings.config.demo);
  if (path !== null)
    settings.firstPolicy = () => readPolicy(path, { declared: settings.config.actions.map(({ id }) => id) }).policy;
  const server = await startServer({ settings, port: Number(port), host, dataDir: data });

  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => void server.stop().then(() => process.exit(0)));
  }
  console.log(welcome(settings, server.url, server.linkToken));
}
