// Another GPU rounds differently. Here that is a jog to the weights, far larger than rounding, after they are loaded.
import { expect, test } from "vitest";
import { WEBGPU } from "../../src/server/browser.ts";
import { buildPage } from "../helpers/build-page.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio({ root: await buildPage("test/fixtures/stage"), args: WEBGPU.software });

async function open() {
  const { page } = await studio.open();
  await page.evaluate(async () => {
    await window.openGpu();
    const sketch = {
      title: "Test",
      params: {},
      setup: ({ createSom }) => createSom({ width: 24, height: 24, dimensions: 3 }),
      step: (som, { source, random }) =>
        som.train(source.samples(random, 60, { color: 1 }), { epochs: 1, radius: 2, rate: 0.05 }),
      draw() {},
    };
    const among = new Map([["test", sketch]]);
    const weightsOf = (run) => run.moment().state.weights();
    Object.assign(window, {
      among,
      weightsOf,
      start: (backend) => window.startRun({ piece: "test", source: "fractal", backend }, among),
      jog: (run) => run.moment().state.setWeights(weightsOf(run).map((w, i) => w + 1e-3 * Math.sin(i))),
      gap: (a, b) => Math.max(...a.map((w, i) => Math.abs(w - b[i]))),
    });
  });
  return page;
}

test("a take that goes onto the GPU stores its weights, and another GPU replays the same work between them", async () => {
  const page = await open();
  const result = await page.evaluate(async () => {
    const { among, gap, jog, start, weightsOf } = window;
    const composition = new window.Composition(await start("cpu"));
    const writer = new window.TakeWriter(composition);
    const [parts, played] = [[], []];
    while (composition.tick < 130) {
      if (composition.tick === 60) composition.set({ backend: "gpu" });
      composition.step();
      writer.stepped(0);
      if (composition.tick % 20 === 0) played[composition.tick] = weightsOf(composition.run);
      if (composition.tick === 121) played[121] = weightsOf(composition.run);
      parts.push(...writer.drain());
    }
    await writer.settled();
    const take = await window.Take.open(
      window.takeFileOf(new Blob([...parts, ...writer.close()]), "set.take"),
    );

    const replay = await take.play(among);
    await replay.seek(62);
    const unguided = window.Composition.restore(replay.composition.snapshot(), among, take.library);
    for (const each of [replay.composition, unguided]) jog(each.run);
    await take.load(62, take.end);
    while (replay.tick < 120) for (const each of [replay, unguided]) each.step();
    const gaps = [replay.composition, unguided].map(({ run }) => gap(weightsOf(run), played[120]));
    replay.step();
    return {
      onGpu: take.onGpu,
      hashes: [...take.hashes.keys()],
      gaps,
      stored: gap(weightsOf(replay.composition.run), played[121]),
    };
  });
  expect(result).toMatchObject({ onGpu: true, hashes: [60], stored: 0 });
  expect(result.gaps[0]).toBeLessThanOrEqual(1.001e-3);
  expect(result.gaps[1]).toBeGreaterThan(1e-2);
});

test.each([false, true])("another GPU makes a job's frames as this one would (loop: %s)", async (loop) => {
  const page = await open();
  const [guided, unguided] = await page.evaluate(async (loop) => {
    const { gap, jog, start } = window;
    const run = await start("gpu");
    const [lead, whole, ...others] = [0, 1, 2, 3].map(
      () =>
        new window.capture.Film(new window.Replay(new window.Composition(run)), {
          width: 8,
          height: 8,
          fps: 6,
          frames: 8,
          at: 0,
          loop,
        }),
    );
    for (const _ of lead.reach(1));
    const checkpoints = [lead.checkpoint(1), await lead.jobCheckpoint(1, 7, true)].reverse();
    return others.map((film, i) => {
      film.restore(checkpoints[i]);
      jog(film.composition.run);
      return Math.max(
        ...[2, 6].map((frame) =>
          gap(film.moment(frame).state.weights(), whole.moment(frame).state.weights()),
        ),
      );
    });
  }, loop);
  expect(guided).toBeLessThanOrEqual(1.001e-3);
  expect(unguided).toBeGreaterThan(1e-2);
});
