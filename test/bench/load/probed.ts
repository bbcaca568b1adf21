import { type Handrail, type HandrailOptions, startHandrail } from "../../support/handrail.ts";
import { until } from "../../support/http.ts";

/** The built server in its own process, which `usageOf` can ask. */
export function startProbed(options: HandrailOptions, probe = "probe.js"): Promise<Handrail> {
  const NODE_OPTIONS = `--expose-gc --import ${new URL(probe, import.meta.url)}`;
  return startHandrail({ ...options, runtime: "process", variables: { ...options.variables, NODE_OPTIONS } });
}

/** In bytes. `rss` is read before a forced collection, and `live` after it. */
export function usageOf(handrail: Handrail): Promise<{ cpuMs: number; rss: number; live: number }> {
  return askProbe(handrail);
}

export async function askProbe<Answer>(handrail: Handrail): Promise<Answer> {
  const before = handrail.output();
  process.kill(Number([...before.matchAll(/probe pid (\d+)/g)].at(-1)[1]), "SIGUSR2");
  const look = () => /probe (\{.*\})\n/.exec(handrail.output().slice(before.length))?.[1];
  return JSON.parse(await until(look, () => "the server's usage"));
}
