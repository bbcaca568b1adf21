import type { HttpBindings } from "@hono/node-server";
import { readPolicy } from "./cli/policy-folder.ts";
import { readAdditions } from "./library/additions.ts";
import type { Handrail, HandrailOptions } from "./library/types.ts";
import { StartupError } from "./ports/startup-error.ts";
import { loadSettings } from "./runtime/config/settings.ts";
import { describeConnection } from "./runtime/connection.ts";
import { consoleLog } from "./runtime/log.ts";
import { Mount } from "./runtime/node/mount.ts";
import { startBehind } from "./runtime/node/server.ts";

export type { Handrail, HandrailOptions, Hooks, Order, Source, Tool } from "./library/types.ts";

/** Opens the store and resumes its work. Mount the result at the path of `config.publicUrl`. */
export async function createHandrail(options: HandrailOptions): Promise<Handrail> {
  const { config, policy, dataDir = ".handrail", env = process.env } = options;
  const settings = loadSettings(env, { name: "config", text: JSON.stringify(config ?? {}, null, 2) });
  if (settings.config.demo) throw new StartupError("The library runs a live shop. For the demo, use handrail start.");
  settings.additions = readAdditions(options, settings.config, consoleLog);
  if (policy !== undefined) settings.firstPolicy = () => readPolicy(policy).policy;

  const mount = new Mount(settings.config.publicUrl);
  const server = await startBehind({ settings, dataDir }, async (handle) => mount.open(handle));
  return {
    fetch(request, bindings) {
      const peer = (bindings as Partial<HttpBindings> | undefined)?.incoming?.socket.remoteAddress ?? "";
      return mount.fetch(request, describeConnection(request, peer));
    },
    setupLink: server.linkToken && `${server.url}/console/link#${server.linkToken}`,
    close: server.stop,
  };
}
