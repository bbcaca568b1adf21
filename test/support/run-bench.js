// `npm run bench -- NAME [ARGS]` runs test/bench/NAME.ts through Vite, which the server's sources need.
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { createServer } from "vite";

const [name, ...args] = process.argv.slice(2);
const names = readdirSync("test/bench").flatMap((file) => file.match(/^([^.]+)\.ts$/)?.[1] ?? []);
if (!names.includes(name)) {
  console.error(`Usage: npm run bench -- NAME [ARGS]\nBenchmarks: ${names.join(", ")}`);
  process.exit(2);
}

const file = resolve(`test/bench/${name}.ts`);
process.argv = [process.execPath, file, ...args];
const vite = await createServer({
  configFile: false,
  logLevel: "warn",
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, ws: false, watch: null },
});
try {
  await vite.environments.ssr.runner.import(file);
} finally {
  await vite.close();
}
