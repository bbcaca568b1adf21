// Preloaded into the server, so that a benchmark can ask for the CPU time of all its threads.
console.log(`pid ${process.pid}`);
process.on("SIGUSR2", () => {
  const { user, system } = process.cpuUsage();
  console.log(`cpu ${user + system}`);
});
