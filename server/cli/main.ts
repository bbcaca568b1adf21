#!/usr/bin/env node
import { StartupError } from "../ports/startup-error.ts";
import { STAFF_HELP, staff } from "./staff.ts";
import { START_HELP, start } from "./start.ts";

const HELP = `Handrail: a support agent for online shops.\n\n${START_HELP}\n\n${STAFF_HELP}`;

async function main([command, ...args]: string[]): Promise<void> {
  const wantsHelp = [command, ...args].some((arg) => arg === "--help" || arg === "-h");
  if (command === undefined || command === "help" || wantsHelp) return console.log(HELP);
  if (command === "start") return start(args);
  if (command === "staff") return console.log(staff(args));
  throw new StartupError(`There is no command "${command}". See handrail --help.`);
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exit(1);
}
