#!/usr/bin/env node
import { StartupError } from "../ports/startup-error.ts";
import { BACKUP_HELP, backup, RESTORE_HELP, restore } from "./backup.ts";
import { DOCTOR_HELP, doctor } from "./doctor/doctor.ts";
import { EVAL_HELP, runEval } from "./eval.ts";
import { EXPORT_HELP, exportData } from "./export.ts";
import { INIT_HELP, init } from "./init/init.ts";
import { POLICY_HELP, policy } from "./policy.ts";
import { STAFF_HELP, staff } from "./staff.ts";
import { START_HELP, start } from "./start.ts";

interface Command {
  help: string;
  /** Text that it returns is printed. A `StartupError` is printed without a stack, and exits with 1. */
  run(args: string[]): unknown;
}

const COMMANDS = new Map<string, Command>([
  ["init", { help: INIT_HELP, run: init }],
  ["start", { help: START_HELP, run: start }],
  ["doctor", { help: DOCTOR_HELP, run: doctor }],
  ["policy", { help: POLICY_HELP, run: policy }],
  ["export", { help: EXPORT_HELP, run: exportData }],
  ["staff", { help: STAFF_HELP, run: staff }],
  ["backup", { help: BACKUP_HELP, run: backup }],
  ["restore", { help: RESTORE_HELP, run: restore }],
  ["eval", { help: EVAL_HELP, run: runEval }],
]);

const HELP = ["Handrail: a support agent for online shops.", ...[...COMMANDS.values()].map(({ help }) => help)];

async function main([name = "help", ...args]: string[]): Promise<unknown> {
  const command = COMMANDS.get(name);
  const wantsHelp = name === "help" || [name, ...args].some((arg) => arg === "--help" || arg === "-h");
  if (wantsHelp) return command?.help ?? HELP.join("\n\n");
  if (!command) throw new StartupError(`There is no command "${name}". See handrail --help.`);
  return command.run(args);
}

try {
  const output = await main(process.argv.slice(2));
  if (typeof output === "string") console.log(output);
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exit(1);
}
