import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../src/server/server.ts";
import { buildPage } from "../helpers/build-page.js";
import { artistFolder } from "../helpers/folder.js";
import { startPlain } from "../helpers/plain.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio({ root: await buildPage("test/fixtures/stage") });

/** Opens a stage page, where `start` plays a sketch's text and `look` draws a moment and gives its middle pixel. */
async function openStage(files = {}) {
  const { root, save } = artistFolder(files);
  const opened = await studio.open();
  await opened.page.waitForFunction(() => window.Surface);
  await opened.page.evaluate(async () => {
    window.surface = await window.Surface.create({ width: 30, height: 30 });
    window.look = async (moment = window.playing.moment(), options) => {
      await window.surface.draw(moment, options);
      return [...window.surface.canvas.getContext("2d").getImageData(15, 15, 1, 1).data.subarray(0, 3)];
    };
    window.lookAt = (tick) => {
      while (window.playing.tick < tick) window.playing.step();
      return window.look();
    };
  });
  const start = (code, settings, file = "a.js") => (
    save(file, code),
    startPlain(opened.page, root, file, settings)
  );
  return { ...opened, start, lookAt: (tick) => opened.page.evaluate((at) => window.lookAt(at), tick) };
}

const sketch = (draw, setup = "") => `async function setup() {
  createCanvas(10, 10); ${setup}
}
function draw() {
  ${draw}
}`;

test("time follows the tick, chance follows the seed, and the source covers the canvas", async () => {
  const { start, lookAt, errors, foreign } = await openStage();
  const timers =
    "window.fired = 0; frameRate(30); await new Promise((go) => setTimeout(go, 5)); setInterval(() => fired++, 100);";
  await start(sketch("background(frameCount, millis() / 10, fired + deltaTime);", timers));
  expect(await lookAt(59)).toEqual([30, 100, 43]);

  const colors = [];
  for (const seed of [1, 2, 1]) {
    await start(sketch("background(random(255), 255 * noise(0.5), 255 * Math.random());"), { seed });
    colors.push(await lookAt(3));
  }
  expect(colors[2]).toEqual(colors[0]);
  expect(colors[1].filter((level, i) => level === colors[0][i])).toEqual([]);

  const reads = ["somscape.colorAt(5, 5)", "somscape.picture(200, 200).get(100, 100)"];
  for (const read of reads) {
    await start(sketch(`background(${read});`), { source: "kingfisher", "source.white": 0.2 });
    colors.push(await lookAt(0));
  }
  for (const [i, level] of colors[3].entries()) expect(Math.abs(level - colors[4][i])).toBeLessThan(25);
  expect([errors, foreign]).toEqual([[], []]);
});

test("a take replays the controls, pointer and keys, and a loop fades back to its start", async () => {
  const { page, start } = await openStage();
  await start(
    sketch(
      `total += somscape.control("pace", 1, { max: 9 }); background(total, mouseX, keyCode);`,
      "window.total = 0;",
    ),
  );
  const { live, replayed, loop } = await page.evaluate(async () => {
    const { playing, lookAt, look, Composition, Replay, capture } = window;
    const [copy, fresh] = [0, 1].map(() =>
      Composition.restore(playing.snapshot(), playing.run.sketches, playing.run.library),
    );
    const events = [];
    playing.onEvents = (logged) => events.push(...logged);
    await lookAt(4);
    playing.set({ pace: 5 });
    playing.input({ type: "pointermove", x: 0.7, y: 0.5, button: -1, buttons: 0 });
    playing.input({ type: "keydown", key: "a", code: "KeyA", keyCode: 65 });
    const live = await lookAt(10);
    await look(copy.moment());
    const replay = new Replay(copy, {
      apply: (to) => events.filter(({ tick }) => tick === to.tick).forEach((event) => to.apply(event)),
    });
    await replay.seek(10);
    const replayed = await look(copy.moment());
    const film = new capture.Film(new Replay(fresh), {
      width: 30,
      height: 30,
      fps: 60,
      frames: 20,
      at: 0,
      loop: true,
    });
    const loop = [];
    for (let frame = 0; frame < 20; frame++) loop.push((await look(film.moment(frame)))[0]);
    return { live, replayed, loop };
  });
  expect([live, replayed]).toEqual([
    [35, 7, 65],
    [35, 7, 65],
  ]);
  expect([loop[19], loop[0], loop[11]]).toEqual([20, 21, 12]);
  expect(loop[5]).toBeGreaterThan(12);
});

test.each(["wake", "ridges"])(
  "%s draws each of its presets differently, and in under 80 lines",
  async (piece) => {
    const { page, errors } = await openStage();
    const pictures = await page.evaluate(async (piece) => {
      const drawn = [];
      for (const preset of Object.keys(window.sketches.get(piece).presets)) {
        const run = await window.startRun({ piece, preset });
        run.seek(8);
        await window.look(run.moment());
        drawn.push(window.surface.canvas.toDataURL());
      }
      return drawn;
    }, piece);
    expect([new Set(pictures).size, errors]).toEqual([3, []]);
    expect(
      readFileSync(join(PACKAGE_ROOT, `sketches/${piece}.js`), "utf8").split("\n").length,
    ).toBeLessThanOrEqual(80);
  },
);

test("errors name the file and line", async () => {
  const { start, lookAt } = await openStage({
    "part.ts": "type A = 1;\n\nexport const go = (): A => null!.x;",
  });
  const cases = [
    [sketch("if (frameCount === 3) nothing();"), "a.js:5: nothing is not defined"],
    [sketch("", 'await loadImage("gone.png");'), 'a.js:2: loadImage cannot find "gone.png"'],
    [sketch("", "new p5.FFT();"), "a.js:2: p5.FFT is not a constructor. p5.sound is not loaded"],
    [`\nboom();\n${sketch("")}`, "a.js:2: boom is not defined"],
    [sketch('somscape.control("seed", 1);'), 'a.js:5: A sketch cannot name a parameter "seed"'],
    [sketch('somscape.control("size", width);'), "a.js:5: somscape.control is read before the sketch runs"],
    [sketch("let = ;"), "a.js:5: Unexpected token"],
    [
      'import p5 from "p5";\nimport { go } from "./part.ts";\nnew p5((p: p5) => (p.draw = go));',
      "part.ts:3: Cannot read",
      "b.ts",
    ],
  ];
  for (const [code, message, file] of cases)
    await expect(start(code, {}, file).then(() => lookAt(5))).rejects.toThrow(message);
});

test("switching among 200 sketches leaves no global, listener, page or WebGL context behind", async () => {
  const { page, context, start, errors } = await openStage();
  await start(`var NAME = new Float64Array(1e5);
    function setup() {
      createCanvas(4, 4, NUMBER % 10 ? P2D : WEBGL);
      top.contexts.push(new top.WeakRef(drawingContext));
      addEventListener("resize", () => NAME);
      setInterval(() => NAME, 10);
      Array.prototype.patched = true;
      background(NUMBER);
    }`);
  const devtools = await context.newCDPSession(page);
  const switchAmong = async ([from, to]) => {
    const { playing, somscape, startRun, look } = window;
    const { plain } = playing.run.sketch;
    window.contexts ??= [];
    for (let i = from; i < to; i++) {
      const code = plain.scripts[0].code.replaceAll("NUMBER", i).replaceAll("NAME", `own${i}`);
      const own = somscape.plainSketch(
        { title: "It", controls: [] },
        { ...plain, scripts: [{ file: "a.js", code }] },
      );
      const [level] = await look((await startRun({ piece: "it" }, new Map([["it", own]]))).moment());
      if (level !== i) throw new Error(`Sketch ${i} drew ${level}.`);
    }
    const isAlive = (kept) => kept.deref()?.isContextLost() === false && "viewport" in kept.deref();
    return {
      globals: Object.keys(window),
      patched: "patched" in [],
      webgl: window.contexts.filter(isAlive).length,
    };
  };
  async function measureAfter(range) {
    const seen = await page.evaluate(switchAmong, range);
    for (let i = 0; i < 3; i++) await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
    return [{ ...seen, ...(await devtools.send("Memory.getDOMCounters")) }, usedSize + backingStorageSize];
  }
  const [[early, before], [late, after]] = [await measureAfter([0, 10]), await measureAfter([10, 200])];
  expect(late).toEqual({ ...early, patched: false, webgl: 0 });
  expect(after - before).toBeLessThan(5 * 2 ** 20);
  expect(errors).toEqual([]);
}, 900_000);

test("in defineSketch, p5 works in view units, is seeded, loads assets, has WEBGL, and its shapes reach a painter", async () => {
  const { page, errors } = await openStage();
  const seen = await page.evaluate(async () => {
    const { startRun, look, somscape, Composition } = window;
    const start = (parts, settings) => {
      const own = { title: "It", usesSource: false, params: {}, setup: () => ({}), step() {}, ...parts };
      return startRun(
        { piece: "it", "frame.fit": "fit", "frame.margin": 0, ...settings },
        new Map([["it", own]]),
      );
    };
    const draw = async (parts, settings, options) => look((await start(parts, settings)).moment(), options);
    const chance = { draw: (p) => p.background(p.random(255), 255 * p.noise(0.5), 0) };

    const moving = await start({
      setup: () => ({ at: new somscape.Vector(1, 2) }),
      step: ({ at }) => void at.add(10, 20),
      draw: (p, { at }) => p.background(at.copy().add(p.createVector(1, 1)).x, at.y, 0),
    });
    const playing = new Composition(moving);
    playing.step();
    const resumed = Composition.restore(playing.snapshot(), moving.sketches, moving.library);
    resumed.step();

    const marks = [];
    const keep = ({ points, color }) =>
      marks.push([color, ...[points[0], points[1]].map((x) => Math.round(100 * x))]);
    const shapes = (p) => [
      p.background(1, 2, 3),
      p.fill("red"),
      p.stroke("blue"),
      p.translate(100, 0),
      p.rect(0, 200, 9, 9),
    ];
    await draw(
      { draw: shapes },
      {},
      { painter: { background: (color) => marks.push(color), lines: keep, mesh: keep } },
    );
    const green =
      "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='2' height='2'><path d='M0 0h2v2H0' fill='lime'/></svg>";
    return {
      units: await draw(
        { draw: (p) => p.background(p.width / 10, p.mouseX / 10, p.frameCount) },
        {},
        { pointer: { x: 0.25, y: 0.5 } },
      ),
      seeds: [await draw(chance), await draw(chance, { seed: 2 }), await draw(chance)],
      vector: await look(resumed.moment()),
      asset: await draw({
        load: (p) => p.loadImage(green),
        draw: (p, _, { assets }) => p.image(assets, 0, 0, p.width, p.height),
      }),
      webgl: await draw({
        renderer: "webgl",
        draw: (p) => [p.background(0), p.noStroke(), p.fill(9, 99, 199), p.sphere(100)],
      }),
      marks,
    };
  });
  expect(seen).toEqual({
    units: [100, 25, 1],
    seeds: [seen.seeds[2], expect.not.arrayContaining([seen.seeds[0][0]]), seen.seeds[0]],
    vector: [22, 42, 0],
    asset: [0, 255, 0],
    webgl: [9, 99, 199],
    marks: ["#010203", ["#ff0000", 10, 20], ["#0000ff", 10, 20]],
  });
  expect(errors).toEqual([]);
});
