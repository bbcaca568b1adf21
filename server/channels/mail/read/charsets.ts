const UNICODE = /^\s*(?:utf|unicode)/i;

let isInstalled = false;

/**
 * The mail parser reads text with the global TextDecoder, and takes no other. Node's loses the euro sign and the quotes
 * of Windows-1252, and many Korean and Chinese characters, so the older character sets get a decoder that follows the
 * standard. Its tables are loaded with the first mail.
 */
export async function installStandardCharsets(): Promise<void> {
  const { TextDecoder: Standard } = await import("@exodus/bytes/encoding.js");
  if (isInstalled) return;
  isInstalled = true;
  globalThis.TextDecoder = new Proxy(TextDecoder, {
    construct: (Native, [label = "utf-8", options], kind): object =>
      UNICODE.test(label) ? Reflect.construct(Native, [label, options], kind) : new Standard(label, options),
  });
}
