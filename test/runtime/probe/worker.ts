import { DurableObject } from "cloudflare:workers";
import { openStorage } from "../../../server/runtime/cloudflare/storage.ts";
import { answer, createProbe } from "./probe.ts";

// workerd need not say that a client has gone, so a stream may last all its heartbeats: 4 minutes, or here 4 seconds.
const everyInterval = globalThis.setInterval;
globalThis.setInterval = (work, milliseconds) => everyInterval(work, milliseconds / 60);

export class ProbeObject extends DurableObject {
  #probe = createProbe(openStorage(this.ctx.storage));

  stream() {
    return this.#probe.stream();
  }

  check(name: string) {
    return this.#probe.check(name);
  }
}

export default { fetch: (request, env) => answer(request, env.PROBE.getByName("probe")) };
