// Loaded into the measured server. On a signal it prints the longest gap between two ticks since the last signal.
console.log(`probe pid ${process.pid}`);
const cpuMs = () => Object.values(process.cpuUsage()).reduce((sum, part) => sum + part) / 1000;
let last = { wall: performance.now(), cpu: cpuMs() };
let longest = { wall: 0, cpu: 0 };
setInterval(() => {
  const now = { wall: performance.now(), cpu: cpuMs() };
  longest = { wall: Math.max(longest.wall, now.wall - last.wall), cpu: Math.max(longest.cpu, now.cpu - last.cpu) };
  last = now;
}, 1).unref();
process.on("SIGUSR2", () => {
  console.log(`probe ${JSON.stringify(longest)}`);
  longest = { wall: 0, cpu: 0 };
});
