// Preloaded into a measured program, to print its peak resident memory, all threads included.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => require('node:fs').writeSync(2, `peak-kb ${process.resourceUsage().maxRSS}\n`));
}
