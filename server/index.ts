import type { HttpBindings } from "@hono/node-server";
import { consoleBase } from "../schema/config/console-address.ts";
import { readPolicy } from "./cli/policy-folder.ts";
import { NO_CONSOLE } from "./http/console-host.ts";
import { readAdditions } from "./library/additions.ts";
import type { Handrail, HandrailOptions } from "./library/types.ts";
import { StartupError } from "./ports/startup-error.ts";
import { loadSettings } from "./runtime/config/settings.ts";
import { describeConnection } from "./runtime/connection.ts";
import { consoleLog } from "./runtime/log.ts";
import { Mount } from "./runtime/node/mount.ts";
import { startBehind } from "./runtime/node/server.ts";

export type { Handrail, HandrailOptions, Hooks, Order, OwnAction, Source, Tool } from "./library/types.ts";

/** Opens the store and resumes its work. Mount the result at the path of `config.publicUrl`, and of `consoleUrl`. */
export async function createHandrail(options: HandrailOptions): Promise<Handrail> {
  const { config, policy, dataDir = ".handrail", env = process.env } = options;
  const settings = loadSettings(env, { name: "config", text: JSON.stringify(config ?? {}, null, 2) });
  if (settings.config.demo) throw new StartupError("The library runs a live shop. For the demo, use handrail start.");
  settings.additions = readAdditions(options, settings.config, consoleLog);
  const declared = [...settings.config.actions, ...settings.additions.actions].map(({ id }) => id);
  if (policy !== undefined) settings.firstPolicy = () => readPolicy(policy, { declared }).policy;

  settings.config.consoleOnShopOrigin ??= false;
  const hasConsole = settings.config.consoleOnShopOrigin || settings.config.consoleUrl !== undefined;
  if (!hasConsole) consoleLog("warn", NO_CONSOLE);

  const mount = new Mount(settings.config);
  const server = await startBehind({ settings, dataDir }, async (handle) => mount.open(handle));
  return {
    fetch(request, bindings) {
      const peer = (bindings as Partial<HttpBindings> | undefined)?.incoming?.socket.remoteAddress ?? "";
      return mount.fetch(request, describeConnection(request, peer));
    },
    setupLink:
      hasConsole && server.linkToken ? `${consoleBase(settings.config) ?? ""}/console/link#${server.linkToken}` : null,
    close: server.stop,
  };
}
