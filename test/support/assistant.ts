// A customer's own assistant, through A2A's official client.
import { GetTaskRequest, SendMessageRequest, Task } from "@a2a-js/sdk";
import { ClientFactory, ClientFactoryOptions, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { PUBLIC_URL } from "./mailed-shop.ts";

/** As it is on the wire, with all of the reply's words in `text`. */
function read(task) {
  const json = Task.toJSON(task) as Record<string, never>;
  const { state, message } = json.status as { state: string; message?: { parts: { text?: string; data?: object }[] } };
  const parts = message?.parts ?? [];
  return {
    json,
    id: task.id as string,
    contextId: task.contextId as string,
    state: state.replace("TASK_STATE_", ""),
    text: parts.flatMap(({ text }) => text ?? []).join("\n"),
    data: Object.assign({}, ...parts.map(({ data }) => data)),
  };
}

/** It finds the endpoint in the agent card. `PUBLIC_URL` stands for the server, as a proxy would make it. */
export async function startAssistant(url: string) {
  const received: string[] = [];
  const fetchImpl = async (address, init) => {
    const response = await fetch(String(address).replace(PUBLIC_URL, url), init);
    received.push(await response.clone().text());
    return response;
  };
  const transports = [new JsonRpcTransportFactory({ fetchImpl })];
  const client = await new ClientFactory({ ...ClientFactoryOptions.default, transports }).createFromUrl(url);
  const assistant = {
    client,
    /** Every byte that it was sent. */
    received,
    latest: null as ReturnType<typeof read> | null,
    /** A string is a text part. */
    async send(parts: string | object[], more: object = {}) {
      const message = {
        messageId: crypto.randomUUID(),
        role: "ROLE_USER",
        contextId: assistant.latest?.contextId,
        parts: typeof parts === "string" ? [{ text: parts }] : parts,
        ...more,
      };
      assistant.latest = read(await client.sendMessage(SendMessageRequest.fromJSON({ message })));
      return assistant.latest;
    },
    get: async (id = assistant.latest.id) => read(await client.getTask(GetTaskRequest.fromJSON({ id }))),
    cancel: async () => read(await client.cancelTask({ id: assistant.latest.id, tenant: "", metadata: undefined })),
  };
  return assistant;
}
