/** The least processor time, in seconds, of several calls, each freshly made by `prepare`. */
export function bestSeconds(prepare, runs) {
  let best = Infinity;
  for (let i = 0; i < runs; i++) {
    const call = prepare();
    const start = process.cpuUsage();
    call();
    const { user, system } = process.cpuUsage(start);
    best = Math.min(best, (user + system) / 1e6);
  }
  return best;
}
