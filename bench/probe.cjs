// Preloaded into a measured process. It reports memory and loaded bundles at exit, or when asked over IPC.
const report = () => ({
  peakMb: process.resourceUsage().maxRSS / 1024,
  heapMb: process.memoryUsage().heapUsed / 2 ** 20,
  loadedParser: Object.keys(require.cache).some((file) => file.endsWith("parser.js")),
});

if (process.send) {
  process.on("message", () => {
    globalThis.gc();
    process.send(report());
  });
} else {
  process.on("exit", () => console.error(`\n${JSON.stringify(report())}`));
}
