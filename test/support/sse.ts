import { until } from "./http.ts";

/** Opens a stream of server-sent events and collects its frames until it ends or is closed. */
export async function openStream(url: string, headers: Record<string, string>) {
  const connection = new AbortController();
  const response = await fetch(url, {
    headers: { accept: "text/event-stream", ...headers },
    signal: connection.signal,
  });
  if (!response.ok) throw new Error(`The stream was refused: ${response.status} ${await response.text()}`);
  const frames = [];

  async function read() {
    let partial = "";
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      const blocks = (partial + chunk).split("\n\n");
      partial = blocks.pop();
      for (const block of blocks) {
        const data = /^data: ?(.*)$/m.exec(block)?.[1];
        if (data) frames.push({ id: /^id: ?(.*)$/m.exec(block)?.[1], event: JSON.parse(data) });
      }
    }
  }

  return {
    headers: response.headers,
    /** `{id, event}`. A live event has no id. */
    frames,
    /** Resolves however the stream ends. */
    ended: read().catch(() => {}),
    /** The first event of a type, once it has come. */
    waitFor: (type: string) =>
      until(
        () => frames.find(({ event }) => event.type === type)?.event,
        () => `${type} among ${JSON.stringify(frames)}`,
      ),
    close: () => connection.abort(),
  };
}
