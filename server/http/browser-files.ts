import { createHash } from "node:crypto";
import type { Next } from "hono";
import { requireConsoleHost } from "./console-host.ts";
import type { App, HttpContext } from "./route.ts";
import type { Services } from "./services.ts";

const ROOT = "../../dist/browser";

/** The build puts each file at its address under dist/browser. */
const BUILT = import.meta.glob<string>("../../dist/browser/**/*.{js,css}", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** Any site may load the widget's code, also one that isolates itself with COEP. */
const EMBEDDABLE = { "Access-Control-Allow-Origin": "*", "Cross-Origin-Resource-Policy": "cross-origin" };

const CONSOLE_HEADERS = {
  "Content-Security-Policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data: blob:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; "),
  "Cross-Origin-Opener-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
};

const CONSOLE_ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#1f4d45"/><path d="M7 18 25 10M11 17v8M21 12v13" stroke="#fff" stroke-width="3" stroke-linecap="round"/></svg>`;

const consoleShell = (prefix = ""): string => `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="robots" content="noindex">
    <title>Handrail</title>
    <link rel="icon" href="data:image/svg+xml,${encodeURIComponent(CONSOLE_ICON)}">
    <link rel="stylesheet" href="${prefix}/console/assets/console.css">
    <script type="module" src="${prefix}/console/assets/console.js"></script>
  </head>
  <body>
    <div id="app"></div>
    <noscript>The console needs JavaScript.</noscript>
  </body>
</html>
`;

/** The widget, the console and, in the demo, the sample shop's script and styles. */
export function addBrowserFiles(app: App, { config, demo }: Services): void {
  app.use("/console/*", (c, next) => {
    requireConsoleHost(c, config, "not_found");
    return next();
  });
  for (const [file, text] of Object.entries(BUILT)) {
    const path = file.slice(ROOT.length);
    if (path.startsWith("/demo/") && !demo) continue;
    const hash = createHash("sha256").update(text).digest("base64url").slice(0, 22);
    app.get(path, (c) => sendFile(c, path, text, `"${hash}"`));
  }
  app.get("/console/*", (c, next: Next) =>
    c.req.path.startsWith("/console/assets/") ? next() : c.html(consoleShell(c.env.prefix), 200, CONSOLE_HEADERS),
  );
}

function sendFile(c: HttpContext, path: string, text: string, etag: string): Response {
  // An address outlives a release, so browsers keep the file and ask whether it still holds.
  const headers = { ETag: etag, "Cache-Control": "no-cache", ...(path.startsWith("/widget") && EMBEDDABLE) };
  if (c.req.header("if-none-match")?.includes(etag)) return c.body(null, 304, headers);
  const type = path.endsWith(".css") ? "text/css" : "text/javascript";
  return c.body(text, 200, { ...headers, "Content-Type": `${type}; charset=utf-8` });
}
