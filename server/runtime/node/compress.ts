import { gzipSync } from "node:zlib";

/** By ETag. Only the built browser files have one, so this cannot grow. */
const compressed = new Map<string, Uint8Array<ArrayBuffer>>();

/** Gzips scripts and styles, as Cloudflare does by itself. Nothing else: a compressed event stream is held back. */
export async function compressBuiltFile(request: Request, response: Response): Promise<Response> {
  const etag = response.headers.get("etag");
  if (!etag || response.status !== 200 || !/^text\/(javascript|css)/.test(response.headers.get("content-type") ?? "")) {
    return response;
  }
  response.headers.append("Vary", "Accept-Encoding");
  if (request.method !== "GET" || !/\bgzip\b(?!;\s*q=0(?![.\d]))/.test(request.headers.get("accept-encoding") ?? "")) {
    return response;
  }
  const body = compressed.get(etag) ?? new Uint8Array(gzipSync(await response.arrayBuffer(), { level: 9 }));
  compressed.set(etag, body);
  response.headers.set("Content-Encoding", "gzip");
  return new Response(body, response);
}
