import { rmSync } from "node:fs";
import { defineConfig, type EnvironmentOptions, type Plugin } from "vite";

/** `address` is where the script is served, less its extension. Its styles and lazy chunks go beside it. */
function browser(input: string, address: string, format: "es" | "iife" = "es"): EnvironmentOptions {
  return {
    consumer: "client",
    build: {
      outDir: "dist/browser",
      target: "es2022",
      // The server holds these files as text, so pictures travel inside them.
      assetsInlineLimit: () => true,
      cssCodeSplit: false,
      modulePreload: false,
      rolldownOptions: {
        input,
        preserveEntrySignatures: "allow-extension",
        output: {
          format,
          entryFileNames: `${address}.js`,
          chunkFileNames: `${address}-[name]-[hash].js`,
          assetFileNames: `${address}[extname]`,
        },
      },
    },
  };
}

/** Vite wraps each lazy import in a preloader, which has nothing to preload here and costs the chat bytes. */
const plainLazyImports: Plugin = {
  name: "plain-lazy-imports",
  transform: {
    filter: { id: /vite\/preload-helper/ },
    handler: () => "export const __vitePreload = (load) => load();",
  },
};

const environments: Record<string, EnvironmentOptions> = {
  loader: browser("widget/loader/main.ts", "widget", "iife"),
  chat: browser("widget/chat/main.tsx", "widget/chat"),
  console: browser("widget/console/main.tsx", "console/assets/console"),
  linkBack: browser("widget/link-back/main.ts", "chat/assets/link-back"),
  mailedLink: browser("widget/mailed-link/main.ts", "chat/assets/mailed-link"),
  demo: browser("widget/demo/main.ts", "demo/assets/demo"),
  node: {
    consumer: "server",
    build: {
      outDir: "dist/node",
      target: "node20",
      rolldownOptions: { input: { cli: "server/cli/main.ts", index: "server/index.ts" } },
    },
  },
  cloudflare: {
    consumer: "server",
    resolve: {
      noExternal: true,
      conditions: ["workerd", "worker", "module"],
      builtins: [/^(cloudflare|node):/, "stream"],
    },
    build: {
      outDir: "dist/cloudflare",
      rolldownOptions: {
        input: { worker: "server/runtime/cloudflare/worker.ts" },
        platform: "neutral",
        output: { codeSplitting: false },
      },
    },
  },
};

export default defineConfig({
  base: "./",
  publicDir: false,
  logLevel: "warn",
  build: { emptyOutDir: false, reportCompressedSize: false },
  environments,
  plugins: [plainLazyImports],
  builder: {
    // In the order above, because the two servers embed the browser's files.
    async buildApp(builder): Promise<void> {
      rmSync("dist", { recursive: true, force: true });
      for (const name of Object.keys(environments)) {
        const environment = builder.environments[name];
        if (environment) await builder.build(environment);
      }
    },
  },
});
