import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Loading the server's modules takes longer than most files' tests, so a worker loads them once.
    isolate: false,
    maxWorkers: 2,
    testTimeout: 30_000,
    hookTimeout: 60_000,
    // Vitest would otherwise empty the built style sheets that the server embeds.
    css: true,
  },
});
