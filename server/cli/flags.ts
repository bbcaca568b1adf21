import { type ParseArgsConfig, parseArgs } from "node:util";
import { StartupError } from "../ports/startup-error.ts";

/** `parseArgs`, with a wrong flag reported in a sentence and not a stack. */
export function parseFlags<Config extends ParseArgsConfig>(config: Config): ReturnType<typeof parseArgs<Config>> {
  try {
    return parseArgs(config);
  } catch (error) {
    throw new StartupError(`${(error as Error).message}\nSee handrail --help.`);
  }
}
