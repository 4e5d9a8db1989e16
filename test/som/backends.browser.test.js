// One suite for both back ends, on Chromium's software WebGPU. Each is held to the plain oracle, or to the other.
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { WEBGPU } from "../../src/server/browser.ts";
import { CONFORMANCE } from "./conformance.js";
import { randomRows } from "./data.js";
import { buildPage } from "../helpers/build-page.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio({ root: await buildPage("test/fixtures/stage"), args: WEBGPU.software });
let page;
beforeAll(async () => {
  page = await studio.browser.newPage();
  await page.goto(studio.url);
  await page.evaluate(async () => {
    // Keeps hold of each device, so that a test can lose one.
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (options) {
      return (window.device = await requestDevice.call(this, options));
    };
    window.gpu = await window.openGpu();
  });
});

test.each(CONFORMANCE)("%s", (_, check) => expect(check(page)).resolves.toBeUndefined());

describe.each(["cpu", "gpu"])("on the %s", (backend) => {
  test("a picture is read afresh each time, as bytes or as a browser's image", async () => {
    const winners = await page.evaluate(async (backend) => {
      const weights = [0, 0, 0, 1, 0, 0, 0.63, 0.22, 0.13];
      const som = new window.somscape.Som({ width: 3, height: 1, dimensions: 3, weights, backend });
      const picture = { width: 1, height: 1, rgba: Uint8Array.of(0, 0, 0, 255) };
      const black = som.mapPixels({ picture });
      picture.rgba.fill(255);
      const red = await createImageBitmap(new ImageData(Uint8ClampedArray.of(255, 0, 0, 255), 1));
      return [...black, ...som.mapPixels({ picture }), ...som.mapPixels({ picture: red })];
    }, backend);
    expect(winners).toEqual([0, 1, 2]);
  });
});

test.each([
  [{ topology: "hex" }, {}, 'a "hex" lattice'],
  [{ metric: "cosine" }, {}, 'the "cosine" metric'],
  [{ neighborhood: "bubble" }, {}, 'the "bubble" neighborhood'],
  [{ featureWeights: [1, 0] }, {}, "featureWeights"],
  [{}, { conscience: 0.5 }, "conscience"],
  [{}, { elasticity: 2 }, "elasticity"],
])("the GPU refuses %j %j by name", async (options, training, name) => {
  const attempt = page.evaluate(
    ([options, training]) =>
      new window.somscape.Som({ width: 4, height: 4, dimensions: 2, backend: "gpu", ...options }).train(
        [[0, 1]],
        training,
      ),
    [options, training],
  );
  await expect(attempt).rejects.toThrow(`The GPU back end does not support ${name}.`);
});

test("a map past the adapter's limit on a buffer is refused with both sizes", async () => {
  const attempt = page.evaluate(() => {
    Object.defineProperty(window.device.limits, "maxStorageBufferBindingSize", {
      value: 1 << 20,
      configurable: true,
    });
    try {
      return new window.somscape.Som({ width: 400, height: 400, dimensions: 3, backend: "gpu" });
    } finally {
      delete window.device.limits.maxStorageBufferBindingSize;
    }
  });
  await expect(attempt).rejects.toThrow("The map would take 2 MB at once, and this GPU allows 1 MB.");
});

test("a shader reads the same weights and winners from either back end, with nothing read back from the GPU", async () => {
  const { cpu, gpu, reads } = await page.evaluate(async () => {
    const { gridWeights, weightsOf, winnersOf } = window.somscape;
    const lattice = { width: 50, height: 31 };
    const sketch = {
      title: "Test",
      params: {},
      setup: ({ createSom, source }) =>
        createSom({ ...lattice, dimensions: 5, weights: gridWeights(lattice, source.bounds, [0.6, 0, 0]) }),
      step(som, { source, random }) {
        som.train(source.samples(random, 4000, { position: 1, color: 1 }), {
          mode: "batch",
          epochs: 1,
          radius: 6,
        });
      },
      draw: (_p, som, { paint, source }) =>
        paint.field({
          shader: `vec4 shade(vec2 p) {
            vec2 at = within(p);
            if (at.y < 0.33) return vec4(texture(colors, at * vec2(1, 3)).xyz, 1);
            return vec4(toLab(vec3(at.y < 0.66 ? texture(places, at).xy : texture(winners, at).xy / 50.0, 0.5)), 1);
          }`,
          inputs: {
            places: weightsOf(som, 0, 2),
            colors: weightsOf(som, 2, 3),
            winners: winnersOf(som, source, { width: 20, height: 20 }),
          },
        }),
    };
    // Under a software renderer, the painter reads its finished frame.
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      return name === 0x9246 ? "A graphics card" : getParameter.call(this, name);
    };
    const surface = await window.Surface.create({ width: 60, height: 60 });
    const drawn = { reads: 0 };
    const readers = [
      [OffscreenCanvasRenderingContext2D, "getImageData"],
      [GPUBuffer, "mapAsync"],
      [WebGL2RenderingContext, "readPixels"],
    ];
    for (const backend of ["cpu", "gpu"]) {
      const run = await window.startRun(
        { piece: "test", source: "fractal", "frame.fit": "fill", backend },
        new Map([["test", sketch]]),
      );
      const originals = readers.map(([{ prototype }, name]) => prototype[name]);
      readers.forEach(([{ prototype }, name], i) => {
        prototype[name] = function (...given) {
          drawn.reads++;
          return originals[i].apply(this, given);
        };
      });
      for (let frame = 0; frame < 2; frame++) {
        run.step();
        await surface.draw(run.moment());
      }
      readers.forEach(([{ prototype }, name], i) => (prototype[name] = originals[i]));
      drawn[backend] = [...surface.canvas.getContext("2d").getImageData(0, 0, 60, 60).data];
      drawn.ranOn = run.moment().state.backend;
    }
    if (drawn.ranOn !== "gpu") throw new Error("It ran on the CPU.");
    return drawn;
  });
  expect(reads).toBe(0);
  expect(new Set(cpu).size).toBeGreaterThan(100);
  const gaps = gpu.map((level, i) => Math.abs(level - cpu[i]));
  const [weights, winners] = [gaps.slice(0, 4 * 60 * 39), gaps.slice(4 * 60 * 41)];
  expect(Math.max(...weights)).toBeLessThanOrEqual(1);
  // The search for drawing is approximate, so some winners differ.
  expect(winners.filter((gap) => gap <= 1).length / winners.length).toBeGreaterThan(0.85);
});

test("the manual's example runs, on a smaller map", async () => {
  const manual = readFileSync(new URL("../../docs/gpu.md", import.meta.url), "utf8");
  const code = /```js\n([^]*?)```/
    .exec(manual)[1]
    .replace(/^import .*/gm, "")
    .replace("1920, height: 1080", "19, height: 10");
  const rows = JSON.stringify([0, 0.5, 1].map((value) => Array(3).fill(value)));
  const script = `const { Som } = somscape, rows = ${rows}; ${code}\nreturn new Set(som.map(rows)).size;`;
  expect(await page.evaluate(`(async () => { ${script} })()`)).toBe(3);
});

test("a map whose device is lost goes on from its last copy, on a new device", async () => {
  const { copied, afterLoss, onward, expected, losses } = await page.evaluate(
    async (rows) => {
      const train = (som, steps) => {
        for (let i = 0; i < steps; i++)
          som.train(rows, { epochs: 1, radius: 1, rate: 0.002, shuffle: false });
      };
      const [som, control] = [0, 1].map(
        () => new window.somscape.Som({ width: 8, height: 8, dimensions: 2, backend: "gpu" }),
      );
      train(control, 600);
      const copied = [...control.weights()];
      train(control, 5);
      const expected = [...control.weights()];

      // Nothing reads this one, so all that the CPU has of it is the copy made after 600 updates.
      train(som, 650);
      await window.gpu.done();
      await new Promise((resolve) => setTimeout(resolve));
      const lost = window.device;
      lost.destroy();
      const afterLoss = [...som.weights()];
      while (window.device === lost || window.gpu.losses > 1 || !som.packedImage())
        await new Promise((resolve) => setTimeout(resolve, 20));
      train(som, 5);
      return { copied, afterLoss, onward: [...som.weights()], expected, losses: window.gpu.losses };
    },
    randomRows(20, 2),
  );
  expect(afterLoss).toEqual(copied);
  expect(onward).toEqual(expected);
  expect(losses).toBe(1);
});
