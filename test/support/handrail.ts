// The real product on an ephemeral port, with stand-ins for all that is outside it.
//
//   const handrail = await startHandrail({ orders: [order], model: true });
//   handrail.model.scriptRouter(routeTo("refunds"));
//   const chat = await handrail.signedIn("sample-a@example.com");
//   const events = await chat.say("My mug arrived broken");
//   await handrail.close();

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SignJWT } from "jose";
import type { RawOrder } from "../../schema/domain/raw-order.ts";
import type { Fetch } from "../../server/ports/platform.ts";
import { startMail } from "../stand-ins/mail.ts";
import { type Responders, startMessagesApi } from "../stand-ins/messages-api.ts";
import { type OrderApiOptions, startOrderApi } from "../stand-ins/order-api.ts";
import { startChat } from "./customer.ts";
import { httpClient, succeeded, until } from "./http.ts";
import { withoutPhotos } from "./photos.ts";
import { type Instance, onWorkerd, RUNTIMES } from "./runtimes.ts";
import { staffClient } from "./staff.ts";

export const ADMIN_TOKEN = "test-admin-token-0123456789-0123456789";
export const IDENTITY_SECRET = "test-identity-secret-0123456789-0123456789";

export interface HandrailOptions {
  /** Default: `node`, in this process, or `workerd` (see `onWorkerd`). All but `node` run what `npm run build` last built. */
  runtime?: keyof typeof RUNTIMES;
  /** The demo shop, in place of the order and mail stand-ins. With no `config` it has no configuration at all. */
  demo?: boolean;
  /** Starts the Messages API stand-in. Without it the shop is in guided mode. */
  model?: boolean | Responders;
  orders?: RawOrder[];
  orderApi?: OrderApiOptions;
  /** Added to the order stand-in's entry in `sources`. */
  source?: object;
  /** Replaces top-level fields of the configuration. */
  config?: object;
  /** Published at the start. A live shop gets `{mode: "automatic"}` beneath it; null leaves version 1 alone. */
  policy?: object | null;
  /** Keeps the default rule's demand for a photo, which is otherwise dropped unless `policy` is null. */
  requirePhoto?: boolean;
  variables?: Record<string, string>;
  /** Where the clock starts; it runs on from there. With `node` and `workerd` only. */
  now?: number | string;
  /** With `node` only. */
  fetch?: Fetch;
}

export type Handrail = Awaited<ReturnType<typeof startHandrail>>;

export async function startHandrail(options: HandrailOptions = {}) {
  const { demo = false } = options;
  let { runtime = onWorkerd ? "workerd" : "node" } = options;
  const dataDir = mkdtempSync(join(tmpdir(), "handrail-test-"));
  const orderApi = demo ? null : await startOrderApi({ orders: options.orders, ...options.orderApi });
  const mail = demo ? null : await startMail();
  const model = options.model ? await startMessagesApi(options.model === true ? {} : options.model) : null;

  const config = demo
    ? options.config && { demo, ...options.config }
    : {
        identity: { secret: IDENTITY_SECRET },
        mail: mail.config,
        sources: [orderApi.config(options.source)],
        limits: { conversationsPerIpPerHour: 10_000, codesPerIpPerHour: 10_000 },
        ...options.config,
      };
  const variables = {
    HANDRAIL_ADMIN_TOKEN: ADMIN_TOKEN,
    ...(config && { HANDRAIL_CONFIG: JSON.stringify(config) }),
    ...model?.env,
    ...options.variables,
  };

  let output = "";
  let clockOffset = options.now === undefined ? 0 : new Date(options.now).getTime() - Date.now();
  let instance: Instance | undefined;
  const now = () => Date.now() + clockOffset;
  const print = (text: string) => {
    output += text;
  };
  const launch = (port: number) => RUNTIMES[runtime]({ variables, dataDir, port, print, now, fetch: options.fetch });

  async function close() {
    await instance?.stop("SIGTERM");
    await Promise.all([orderApi?.close(), mail?.close(), model?.close()]);
    rmSync(dataDir, { recursive: true, force: true });
  }

  try {
    instance = await launch(0);
    const changes = [
      ...(demo ? [] : [{ mode: "automatic" }]),
      ...(options.requirePhoto ? [] : [withoutPhotos]),
      ...(options.policy ? [options.policy] : []),
    ];
    if (options.policy !== null && changes.length > 0)
      await staffClient(instance.url, ADMIN_TOKEN).changePolicy(...changes);
  } catch (error) {
    await close();
    throw error;
  }
  const { url } = instance;
  const http = httpClient(url);

  const readMails = new Set<number>();
  async function demoCode(email: string): Promise<string> {
    const look = async () => {
      const newest = (await succeeded(http.get("/demo/inbox"))).items.find(({ to, code }) => to === email && code);
      return newest && !readMails.has(newest.id) ? newest : null;
    };
    const { id, code } = await until(look, () => `a code for ${email}`);
    readMails.add(id);
    return code;
  }
  const nextCode = mail?.lastCode ?? demoCode;

  /** What the shop's own site would sign. */
  const identityToken = (email: string, claims: object = {}) =>
    new SignJWT({ sub: `id-${email}`, email, email_verified: true, exp: Math.floor(now() / 1000) + 3600, ...claims })
      .setProtectedHeader({ alg: "HS256" })
      .sign(new TextEncoder().encode(IDENTITY_SECRET));

  return {
    url,
    dataDir,
    orderApi,
    mail,
    model,
    /** Calls with no credentials. */
    http,
    staff: staffClient(url, ADMIN_TOKEN),
    now,
    /** Waits for a code that has not been read yet. */
    nextCode,
    identityToken,
    chat: (request?: Parameters<typeof startChat>[2]) => startChat(url, nextCode, request),
    /** A chat that an identity token has verified. Not in the demo. */
    signedIn: async (email: string) => startChat(url, nextCode, { identityToken: await identityToken(email) }),
    consoleLink: () => instance.linkToken && `${url}/console/link#${instance.linkToken}`,
    /** All that the server has printed or logged. */
    output: () => output,
    /** Moves the clock, and waits for the wake-ups that this makes due. */
    async advanceClock(milliseconds: number) {
      if (!instance.fireDue) throw new Error(`The clock of the ${runtime} runtime cannot be moved`);
      clockOffset += milliseconds;
      await instance.fireDue();
    },
    /** On the same port and data. `kill` gives a separate process no chance to clean up. */
    async restart({ kill = false, runtime: next = runtime, variables: changed = {}, whileDown = async () => {} } = {}) {
      await instance.stop(kill ? "SIGKILL" : "SIGTERM");
      // Uses up fetch's pooled connections to the old server, one of which would fail the next request.
      const isRefused = () =>
        http.get("/healthz").then(
          () => false,
          (error) => error.cause?.code === "ECONNREFUSED",
        );
      await until(isRefused, () => "the port to close");
      await whileDown();
      Object.assign(variables, changed);
      runtime = next;
      instance = await launch(Number(new URL(url).port));
    },
    close,
  };
}
