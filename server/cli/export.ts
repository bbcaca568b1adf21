import { open, rm } from "node:fs/promises";
import { StartupError } from "../ports/startup-error.ts";
import { parseFlags } from "./flags.ts";
import { staffDownload } from "./staff-client.ts";

export const EXPORT_HELP = `Usage: handrail export FILE [--customer EMAIL] [--url URL]

  FILE              a new file for the shop's data, as NDJSON, without secrets
  --customer EMAIL  one customer's data only
  --url URL         where you reach Handrail (default: http://127.0.0.1:8787)
  --insecure        allows plain HTTP beyond this machine

Environment:
  HANDRAIL_TOKEN    an owner's API token; without it, HANDRAIL_ADMIN_TOKEN is used`;

const FLAGS = {
  customer: { type: "string" },
  url: { type: "string", default: "http://127.0.0.1:8787" },
  insecure: { type: "boolean", default: false },
} as const;

const LAST_LINE = '\n{"type":"end"}\n';

export async function exportData(args: string[]): Promise<string> {
  const { values, positionals } = parseFlags({ args, options: FLAGS, allowPositionals: true });
  const [file] = positionals;
  if (!file || positionals.length > 1) throw new StartupError(EXPORT_HELP);
  const { customer, url, insecure } = values;
  const path = customer === undefined ? "/v1/export" : `/v1/customers/${encodeURIComponent(customer)}/export`;
  const output = await open(file, "wx", 0o600).catch((error: Error) => {
    throw new StartupError(`Could not make ${file}: ${error.message}`);
  });
  try {
    const response = await staffDownload(url, insecure, process.env, path);
    let tail = Buffer.alloc(0);
    for await (const chunk of response.body ?? []) {
      await output.appendFile(chunk);
      tail = Buffer.concat([tail, chunk]).subarray(-LAST_LINE.length);
    }
    if (tail.toString() !== LAST_LINE) throw new Error("it was cut short");
  } catch (error) {
    await rm(file);
    throw error instanceof StartupError ? error : new StartupError(`The export failed: ${(error as Error).message}`);
  } finally {
    await output.close();
  }
  return `Exported to ${file}.`;
}
