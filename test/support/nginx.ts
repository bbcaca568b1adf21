import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { until } from "./http.ts";

const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
const executable = folders.map((folder) => join(folder, "nginx")).find(existsSync);

/** True where nginx is missing, except in CI, where its test must run. */
export const skipNginx = !executable && !process.env.CI;
if (skipNginx) process.stderr.write("Skipped the test through nginx, which was not found on PATH.\n");

/** nginx with its default proxy settings, and with gzip on as distributions ship it. */
export async function startNginx(target: string) {
  if (!executable) throw new Error("nginx was not found on PATH, and CI may not skip its test");
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");

  const folder = mkdtempSync(join(tmpdir(), "handrail-nginx-"));
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
    http {
      access_log off; gzip on; ${paths.join(" ")}
      server { listen 127.0.0.1:${port}; location / { proxy_pass ${target}; } }
    }`,
  );
  const child = spawn(executable, ["-p", folder, "-c", "nginx.conf"], { stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(child, "exit");
  const url = `http://127.0.0.1:${port}`;
  await until(
    () => fetch(`${url}/healthz`).catch(() => null),
    () => "nginx to listen",
  );
  return {
    url,
    async close() {
      child.kill();
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
