import { setTimeout as sleep } from "node:timers/promises";
import { Hono } from "hono";
import { receiveMail } from "../../channels/mail/receive.ts";
import { createDemoBackend } from "../../demo/backend.ts";
import type { Log, Platform } from "../../ports/platform.ts";
import { within } from "../../ports/waiting.ts";
import { channelApi } from "../../shop/api.ts";
import { Assembly } from "../assembly.ts";
import type { Settings } from "../config/settings.ts";
import { describeConnection } from "../connection.ts";
import { consoleLog } from "../log.ts";
import { migrate } from "../migrate.ts";
import { answerChat } from "../remote.ts";
import { compressBuiltFile } from "./compress.ts";
import { Conversations } from "./conversations.ts";
import { cannotOpen, lockFolder, storeFile } from "./data-folder.ts";
import { type NodeDatabase, openDatabase } from "./database.ts";
import { migrateEarlierContacts } from "./earlier-contacts.ts";
import { ImapReader } from "./imap/reader.ts";
import { type Listener, listen } from "./listen.ts";
import type { Handler } from "./mount.ts";
import { createPublicFetch } from "./public-fetch.ts";
import { createSmtpMailer } from "./smtp.ts";
import { WakeUps } from "./wake-ups.ts";

const SHOP = "shop";
const STOP_GRACE_MS = 3000;
/** Less, as the console's streams end only after it. */
const DELIVERY_GRACE_MS = 2500;
const FIRST_CONTACT_MS = 5000;

interface CoreOptions extends Partial<Pick<Platform, "now" | "fetch" | "log">> {
  settings: Settings;
  dataDir: string;
}

export interface ServerOptions extends CoreOptions {
  host: string;
  port: number;
}

/** How requests come in: by a socket of our own, or through a shop's app. */
type Door = (handle: Handler) => Promise<Listener>;

export interface RunningServer {
  url: string;
  /** For the one-time console link. Null once a live shop has an owner. */
  linkToken: string | null;
  /** Runs what is due, for a caller that has moved the clock. */
  fireDue(): Promise<void>;
  /** Work that is cut short resumes at the next start. */
  stop(): Promise<void>;
}

export function startServer(options: ServerOptions): Promise<RunningServer> {
  return startBehind(options, (handle) =>
    listen(options.host, options.port, (request, peer) => handle(request, describeConnection(request, peer))),
  );
}

export async function startBehind(options: CoreOptions, door: Door): Promise<RunningServer> {
  const { settings, now = Date.now, fetch = globalThis.fetch, log = consoleLog } = options;
  const { db, transaction, disk, close } = openStore(options.dataDir, log);
  const opened: (() => void)[] = [close];
  const release = (): void => {
    for (const undo of opened.splice(0).reverse()) undo();
  };

  try {
    migrate({ db, transaction }, ["runtime", "shop", "conversation"]);
    migrateEarlierContacts({ db, transaction });
    // The Shop needs the demo's address, and must accept the store before the demo writes to it.
    let demoBackend = new Hono();
    const demo = settings.config.demo ? await listen("127.0.0.1", 0, (request) => demoBackend.fetch(request)) : null;
    if (demo) opened.push(demo.destroy);

    const assembly = new Assembly(settings, {
      fetch,
      publicFetch: createPublicFetch(),
      log,
      demoUrl: demo?.url ?? null,
      smtp: (config) => createSmtpMailer(config, fetch),
    });
    const wakeUps: WakeUps = new WakeUps({ db, disk, now, log }, (owner) =>
      owner === SHOP ? shop.wake() : conversations.get(owner).advance(),
    );
    const platformOf = (owner: string): Platform => ({
      db,
      transaction,
      disk,
      now,
      fetch,
      log,
      wakeAt: (time) => wakeUps.set(owner, time),
    });
    const conversations: Conversations = new Conversations((id) =>
      assembly.conversation(id, platformOf(id), (method, args) => answerChat(shop, id, method, args)),
    );
    const shop = assembly.shop(platformOf(SHOP), (id) => conversations.get(id));
    if (demo) {
      migrate({ db, transaction }, ["demo"]);
      demoBackend = createDemoBackend({ db, transaction, now });
    }

    const app = assembly.app(
      shop,
      (id) => conversations.get(id),
      () => conversations.hasStalled(),
    );
    const { config } = settings;
    const inbound = config.mail?.inbound;
    const mailbox =
      inbound?.imap &&
      new ImapReader(inbound.imap, {
        ...platformOf(SHOP),
        ways: shop.waysIn,
        receive: (raw, size) => receiveMail({ config, shop: channelApi(shop) }, raw, size),
      });
    if (inbound && !(inbound.imap ?? inbound.resend ?? inbound.secret)) {
      log("warn", "No mail can come in. On Node, mail.inbound needs imap, resend or secret");
    }
    const listener = await door(async (request, connection) =>
      compressBuiltFile(request, await app.fetch(request, connection)),
    );
    opened.push(listener.destroy);
    wakeUps.start(SHOP);
    if (mailbox) opened.push(() => void mailbox.stop());
    // Once the folder is open, whatever arrives is new for certain, and not only by the server's clock.
    if (mailbox) await within(FIRST_CONTACT_MS, mailbox.start());

    let stopped: Promise<void> | undefined;
    const stop = async (): Promise<void> => {
      const doors = [listener.drain(), mailbox?.stop()];
      const shopClosed = within(DELIVERY_GRACE_MS, shop.outbox.finishAttempts()).then(() => shop.close());
      const finished = Promise.all([...doors, wakeUps.stop(), conversations.close(), shopClosed]);
      await Promise.race([finished, sleep(STOP_GRACE_MS, null, { ref: false })]);
      release();
    };
    return {
      url: listener.url,
      linkToken: shop.staff.issueLink(),
      fireDue: () => wakeUps.fireDue(),
      stop: () => (stopped ??= stop()),
    };
  } catch (error) {
    release();
    throw error;
  }
}

function openStore(dataDir: string, log: Log): NodeDatabase {
  const unlock = lockFolder(dataDir);
  try {
    const database = openDatabase(storeFile(dataDir), log);
    return {
      ...database,
      close(): void {
        database.close();
        unlock();
      },
    };
  } catch (error) {
    unlock();
    throw cannotOpen(dataDir, error);
  }
}
