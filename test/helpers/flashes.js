/**
 * The most flashes in any one second of `[milliseconds, luminance]` samples. As in WCAG, a flash is a pair of
 * opposing changes of 0.1 or more.
 */
export function mostFlashes(samples) {
  const turns = [];
  let [extreme, direction] = [samples[0][1], 0];
  for (const [time, level] of samples) {
    const change = level - extreme;
    if (Math.abs(change) >= 0.1 && Math.sign(change) !== direction) {
      [extreme, direction] = [level, Math.sign(change)];
      turns.push(time);
    } else if (change * direction > 0) extreme = level;
  }
  return Math.max(
    0,
    ...turns.map((from) => turns.filter((time) => time >= from && time < from + 1000).length / 2),
  );
}
