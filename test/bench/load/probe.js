// Loaded into the measured server. On a signal it prints what it uses, then collects its garbage.
console.log(`probe pid ${process.pid}`);
process.on("SIGUSR2", () => {
  const { user, system } = process.cpuUsage();
  const rss = process.memoryUsage.rss();
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  console.log(`probe ${JSON.stringify({ cpuMs: (user + system) / 1000, rss, live: heapUsed + external })}`);
});
