// Dovecot 2.3 from a scratch configuration, on loopback and with no privileges: IMAP, SMTP submission and LMTP.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { until } from "../http.ts";

export const PASSWORD = "sample-mail-password";
const NOBODY = 65534;

const executable = "/usr/sbin/dovecot";
const isInstalled = ["imap", "lmtp", "submission"].every((name) => existsSync(`/usr/lib/dovecot/${name}`));

/** True where Dovecot is missing, except in CI, where its tests must run. */
export const skipDovecot = !isInstalled && !process.env.CI;
if (skipDovecot) process.stderr.write("Skipped the tests on mail servers, as Dovecot is not installed.\n");

async function freePorts(count: number) {
  const probes = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(probes.map((probe) => once(probe, "listening")));
  const ports = probes.map((probe) => probe.address().port);
  await Promise.all(probes.map((probe) => once(probe.close(), "close")));
  return ports;
}

interface Options {
  /** Where submitted mail goes next. */
  relayPort: number;
  /** The stand-in for Microsoft, which is asked about each XOAUTH2 token. */
  microsoftUrl?: string;
  /** More lines of dovecot.conf. */
  settings?: string;
}

/** Every address has a mailbox, with the one password. */
export async function startDovecot({ relayPort, microsoftUrl, settings = "" }: Options) {
  if (!isInstalled) throw new Error("Install dovecot-imapd, dovecot-lmtpd and dovecot-submissiond. CI may not skip.");
  const [imap, submission, lmtp] = await freePorts(3);
  const folder = mkdtempSync(join(tmpdir(), "handrail-dovecot-"));
  const file = join(folder, "dovecot.conf");
  // Dovecot refuses to keep mail as root.
  const { uid, gid } = userInfo().uid === 0 ? { uid: NOBODY, gid: NOBODY } : userInfo();
  const [user, group] = ["-un", "-gn"].map((flag) =>
    execFileSync("id", [flag, String(uid)], { encoding: "utf8" }).trim(),
  );
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -days 2";
  execFileSync("openssl", `${request} -keyout key.pem -out cert.pem`.split(" "), { cwd: folder, stdio: "ignore" });

  function tokenCheck(protocol: string, role: string) {
    const lines = [`introspection_url = ${microsoftUrl}/exchange/${role}`, "introspection_mode = post"];
    const rules = ["username_attribute = email", "active_attribute = active", "active_value = true"];
    writeFileSync(join(folder, `${protocol}.oauth`), `${[...lines, ...rules].join("\n")}\n`);
    const passdb = `driver = oauth2\n mechanisms = xoauth2\n args = ${folder}/${protocol}.oauth`;
    return `protocol ${protocol} {\n passdb {\n ${passdb}\n }\n}`;
  }
  const listener = (name: string, port: number) => `inet_listener ${name} {\n port = ${port}\n }`;
  const base = `
    base_dir = ${folder}/run
    state_dir = ${folder}/state
    log_path = ${folder}/log
    listen = 127.0.0.1
    hostname = mail.example.com
    protocols = imap submission lmtp
    default_internal_user = ${user}
    default_internal_group = ${group}
    default_login_user = ${user}
    first_valid_uid = 1
    ssl_cert = <${folder}/cert.pem
    ssl_key = <${folder}/key.pem
    mail_location = maildir:~/Maildir
    mail_fsync = never
    mailbox_idle_check_interval = 1 secs
    auth_mechanisms = plain ${microsoftUrl ? "xoauth2" : ""}
    auth_failure_delay = 0
    submission_relay_host = 127.0.0.1
    submission_relay_port = ${relayPort}
    passdb {\n driver = static\n mechanisms = plain\n args = password=${PASSWORD}\n }
    userdb {\n driver = static\n args = uid=${uid} gid=${gid} home=${folder}/home/%u allow_all_users=yes\n }
    service anvil {\n chroot =\n unix_listener anvil-auth-penalty {\n mode = 0\n }\n }
    service imap-login {\n chroot =\n ${listener("imap", imap)}\n ${listener("imaps", 0)}\n }
    service submission-login {\n chroot =\n ${listener("submission", submission)}\n }
    service lmtp {\n ${listener("lmtp", lmtp)}\n }
    ${microsoftUrl ? `${tokenCheck("imap", "IMAP.AccessAsApp")}\n${tokenCheck("submission", "SMTP.SendAsApp")}` : ""}`;

  const log = () => (existsSync(join(folder, "log")) ? readFileSync(join(folder, "log"), "utf8") : "");
  const isListening = () => {
    const socket = connect(lmtp, "127.0.0.1");
    return once(socket, "data").then(
      () => socket.destroy(),
      () => null,
    );
  };
  let running: { pid: number; exited: Promise<unknown> } | null = null;

  async function start(more = settings) {
    writeFileSync(file, `${base}\n${more}\n`);
    execFileSync("chown", ["-R", `${uid}:${gid}`, folder]);
    // It has a process group of its own, which Ctrl-C misses, so it is tied to this process.
    const child = spawn("setpriv", ["--pdeathsig", "TERM", executable, "-F", "-c", file], {
      uid,
      gid,
      detached: true,
      stdio: ["ignore", "ignore", "inherit"],
    });
    running = { pid: child.pid, exited: once(child, "exit") };
    await until(isListening, () => `Dovecot to listen\n${log()}`);
  }

  /** Its whole group at once, so that connections drop with no goodbye. */
  async function stop() {
    if (!running) return;
    const { pid, exited } = running;
    running = null;
    process.kill(-pid, "SIGKILL");
    await exited;
    rmSync(join(folder, "run"), { recursive: true, force: true });
  }

  await start();
  return {
    ports: { imap, submission, lmtp },
    log,
    maildir: (address: string) => join(folder, "home", address, "Maildir"),
    start,
    stop,
    async close() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
