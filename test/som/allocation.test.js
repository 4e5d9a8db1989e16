// On its own, because V8 boxes numbers at a call site once it has met options of several shapes.
import { GCProfiler, getHeapSpaceStatistics } from "node:v8";
import { expect, test } from "vitest";
import { Som } from "somscape/som";

test("a step allocates nothing", () => {
  const som = new Som({ width: 8, height: 8, dimensions: 3 });
  const [sample, options] = [Float32Array.of(0.1, 0.2, 0.3), { rate: 0.05, radius: 1.5, conscience: 0.5 }];
  const young = () =>
    getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
  const allocated = () => {
    const profiler = new GCProfiler();
    profiler.start();
    const before = young();
    for (let i = 0; i < 50_000; i++) som.step(sample, options);
    const grown = young() - before;
    return profiler.stop().statistics.length > 0 ? Infinity : grown;
  };
  // Until the engine has compiled the path, it boxes numbers by itself.
  let bytes = Infinity;
  for (let round = 0; round < 200 && bytes >= 50_000; round++) bytes = allocated();
  expect(bytes).toBeLessThan(50_000);
});
