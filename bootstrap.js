// Makes a fresh clone ready: installs and builds whatever is missing or stale. It runs before any package exists.
//   node bootstrap.js              get ready
//   node bootstrap.js build        get ready, and build even if nothing changed
//   node bootstrap.js prepare      get ready for npm, which packs the result, also when it installs from a git URL
//   node bootstrap.js start ARGS   get ready, then become `handrail start ARGS`
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";

const BUILD_INPUTS = ["schema", "server", "widget", "policies", "vite.config.ts", "tsconfig.json", "package-lock.json"];
const BUILD_STAMP = "dist/.inputs";

function readJson(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : null;
}

function isInstalled() {
  const { dependencies, devDependencies } = readJson("package.json");
  const locked = readJson("package-lock.json").packages;
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const version = readJson(`node_modules/${name}/package.json`)?.version;
    return version !== undefined && version === locked[`node_modules/${name}`]?.version;
  });
}

function hashInputs() {
  const walk = (path) =>
    statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => walk(`${path}/${name}`)) : [path];
  const hash = createHash("sha256");
  for (const file of BUILD_INPUTS.flatMap(walk).sort()) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

function run(notice, command) {
  console.error(notice);
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  console.error(`\`${command}\` failed; its output is above.`);
  process.exit(status ?? 1);
}

/** npm passes a signal to its shell, and some shells die without passing it on. */
function stopWithParent() {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, 100).unref();
}

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Handrail needs Node 20.19 or later; this is ${process.versions.node}.`);
  process.exit(1);
}

const command = process.argv[2];
if (command === "start") stopWithParent();
// An install that left packages out (--omit=dev) must not start another.
if (command === "prepare" && process.env.npm_command !== "pack" && !isInstalled()) process.exit(0);
if (!isInstalled()) run("Installing packages…", "npm ci --include=dev --no-audit --no-fund");

const inputs = hashInputs();
if (command === "build" || !existsSync(BUILD_STAMP) || readFileSync(BUILD_STAMP, "utf8") !== inputs) {
  run("Building…", "node node_modules/vite/bin/vite.js build");
  run("Writing the library's types…", "node node_modules/typescript/bin/tsc -p server/library");
  writeFileSync(BUILD_STAMP, inputs);
}

if (command === "start") await import("./dist/node/cli.js");
