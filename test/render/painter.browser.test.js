import { expect, test } from "vitest";
import { buildPage } from "../helpers/build-page.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio({ root: await buildPage("test/fixtures/stage") });

/** Draws with `draw` on a 100×100 canvas that shows the unit square, and gives a reader of its pixels. */
async function drawn(draw, { settings = {}, loseContext = false, renderer, frames = 1 } = {}) {
  const { page, errors } = await studio.open();
  const pixels = await page.evaluate(
    async ([code, settings, loseContext, renderer, frames]) => {
      const { getParameter } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.getParameter = function (name) {
        return (name === 0x9246 && renderer) || getParameter.call(this, name);
      };
      const contexts = [];
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (...given) {
        const context = getContext.apply(this, given);
        if (given[0] === "webgl2") contexts.push(context);
        return context;
      };
      const draw = new Function(`return ${code}`)();
      const stage = () => ({ left: 0, top: 0, width: 1, height: 1 });
      const sketch = {
        title: "Test",
        params: {},
        stage,
        setup() {},
        step() {},
        draw: (p, _, { paint }) => draw(paint, p),
      };
      const run = await window.startRun(
        { piece: "test", source: "camera", ...settings },
        new Map([["test", sketch]]),
      );
      const surface = await window.Surface.create({ width: 100, height: 100 });
      for (let frame = 0; frame < frames; frame++) await surface.draw(run.moment());
      if (loseContext) {
        contexts[0].getExtension("WEBGL_lose_context").loseContext();
        await surface.draw(run.moment());
      }
      return [...surface.canvas.getContext("2d").getImageData(0, 0, 100, 100).data];
    },
    [String(draw), settings, loseContext, renderer, frames],
  );
  expect(errors).toEqual([]);
  return (x, y) => pixels.slice(4 * (100 * y + x), 4 * (100 * y + x) + 3);
}

const expectNear = (color, wanted, levels = 1) =>
  expect(
    Math.max(...color.map((level, i) => Math.abs(level - wanted[i]))),
    String(color),
  ).toBeLessThanOrEqual(levels);

test("lines, dots, meshes and fields land where they are put, in their own color", async () => {
  const at = await drawn((paint) => {
    const color = "#c81e3c";
    paint.background("#000000");
    paint.lines({ points: Float32Array.of(0, 0.1, 1, 0.1), width: 0.04, color });
    paint.dots({ points: Float32Array.of(0.2, 0.5), size: 0.2, color });
    paint.mesh({
      points: Float32Array.of(0.5, 0.3, 1, 0.3, 1, 0.7),
      triangles: Uint32Array.of(0, 1, 2),
      color,
    });
    const bounds = { left: 0, top: 0.8, width: 0.5, height: 0.2 };
    paint.field({ bounds, inputs: { color }, shader: "vec4 shade(vec2 p) { return vec4(color, 1); }" });
  });
  for (const [x, y] of [
    [50, 8],
    [50, 11],
    [11, 50],
    [28, 50],
    [95, 40],
    [49, 80],
  ])
    expectNear(at(x, y), [200, 30, 60]);
  for (const [x, y] of [
    [50, 7],
    [50, 12],
    [9, 50],
    [28, 58],
    [55, 60],
    [50, 80],
    [10, 79],
  ])
    expectNear(at(x, y), [0, 0, 0]);
});

test("a line thinner than a pixel carries ink in proportion to its width", async () => {
  const at = await drawn((paint) => {
    paint.background("#000000");
    paint.lines({ points: Float32Array.of(0, 0.503, 1, 0.503), width: 0.002, color: "#ffffff" });
  });
  expectNear([[48, 49, 50, 51].reduce((sum, y) => sum + at(50, y)[0], 0)], [0.2 * 255], 3);
});

test("bulk marks and p5 calls stack in the order they are made", async () => {
  const at = await drawn((paint, p) => {
    paint.dots({ points: Float32Array.of(0.5, 0.5), size: 0.9, color: "#ff0000" });
    p.noStroke();
    p.fill("#00ff00");
    p.circle(500, 500, 600);
    paint.dots({ points: Float32Array.of(0.5, 0.5), size: 0.2, color: "#0000ff" });
  });
  expectNear(
    [10, 30, 50].flatMap((x) => at(x, 50)),
    [255, 0, 0, 0, 255, 0, 0, 0, 255],
  );
});

test("nearer marks hide farther ones drawn after them", async () => {
  const at = await drawn((paint) => {
    paint.dots({
      points: Float32Array.of(0.5, 0.5),
      depths: Float32Array.of(0.2),
      size: 0.2,
      color: "#ff0000",
    });
    paint.dots({
      points: Float32Array.of(0.5, 0.5),
      depths: Float32Array.of(0.8),
      size: 0.9,
      color: "#0000ff",
    });
  });
  expectNear([...at(50, 50), ...at(15, 50)], [255, 0, 0, 0, 0, 255]);
});

test("a background picture shows under the piece, which blends with it", async () => {
  const settings = { background: "kingfisher", "background.opacity": 1 };
  const bare = await drawn((paint) => paint.background("#000000"), { settings });
  const red = (paint) => {
    paint.background("#000000");
    paint.dots({ points: Float32Array.of(0.5, 0.5), size: 0.5, color: "#ff0000" });
  };
  const at = await drawn(red, { settings: { ...settings, "background.blend": "multiply" } });
  expect(Math.min(...bare(90, 10))).toBeGreaterThan(60);
  expectNear(at(90, 10), bare(90, 10));
  expectNear(at(70, 50), [bare(70, 50)[0], 0, 0]);
});

test("the frame after a lost WebGL context is whole", async () => {
  const at = await drawn(
    (paint) => paint.dots({ points: Float32Array.of(0.5, 0.5), size: 0.5, color: "#ff0000" }),
    { loseContext: true },
  );
  expectNear(at(50, 50), [255, 0, 0]);
});

test("a very large image is drawn whole and in order, and again after a lost WebGL context", async () => {
  const stripes = (paint) => {
    if (!window.image) {
      const canvas = Object.assign(document.createElement("canvas"), { width: 2900, height: 2900 });
      const pen = canvas.getContext("2d");
      for (let i = 0; i < 10; i++) {
        pen.fillStyle = `rgb(${25 * i} 100 ${250 - 25 * i})`;
        pen.fillRect(0, 290 * i, 2900, 290);
      }
      const text = atob(canvas.toDataURL("image/jpeg").split(",")[1]);
      window.image = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
    }
    const crop = { left: 0, top: 0, width: 1, height: 1 };
    paint.pictures([{ image: window.image, crop, x: 0.5, y: 0.5, width: 1, height: 1 }]);
  };
  const at = await drawn(stripes, { frames: 2, loseContext: true });
  for (let i = 0; i < 10; i++) expectNear(at(50, 10 * i + 5), [25 * i, 100, 250 - 25 * i], 3);
});

function everyMark(paint, p) {
  const numbers = (count, scale, shift = 0) =>
    Float32Array.from({ length: count }, (_, i) => shift + scale * ((i * i * 0.618034 + count / 7) % 1));
  const color = numbers(72, 0.3, -0.15).map((value, i) => (i % 3 ? value : 0.6 + 2 * value));
  const marks = { points: numbers(48, 1.2, -0.1), color, opacity: numbers(24, 0.8, 0.2) };
  const [depths, triangles] = [numbers(24, 0.8, 0.1), Uint32Array.from(numbers(18, 24))];
  paint.background("#304050");
  paint.field({ shader: "vec4 shade(vec2 p) { return vec4(0.5, 0.1, 0, p.x); }" });
  paint.mesh({ ...marks, triangles, blend: "glow" });
  paint.lines({
    ...marks,
    width: numbers(24, 0.05),
    smooth: true,
    round: 0.7,
    paths: [
      [0, 1, 2, 3, 0],
      [4, 5, 99],
    ],
  });
  paint.dots({ ...marks, size: numbers(24, 0.3), soft: 0.6 });
  paint.field({ shader: "vec4 shade(vec2 p) { return vec4(0.9, 0, 0.1, 0.4 * p.y); }" });
  p.circle(20, 20, 30);
  paint.dots({ ...marks, size: 0.1 });
  paint.dots({
    ...marks,
    size: 0.07,
    shader: "vec4 shade(vec2 q, vec3 rgb) { return vec4(rgb.gbr, 1.0 - length(q)); }",
  });
  paint.lines({ ...marks, width: 0.004 });
  p.circle(80, 20, 30);
  paint.mesh({ ...marks, triangles, depths });
  paint.lines({ ...marks, width: 0.02, depths: depths.map((depth) => 1 - depth), paths: [[9, 14, 20, 7]] });
  paint.dots({ ...marks, size: 0.04, blend: "glow", depths: numbers(24, 0.7) });
}

test("without a GPU, the CPU draws lines, meshes and dots as WebGL does, turned or not", async () => {
  for (const settings of [{}, { "frame.turn": 25, "frame.zoom": 1.2 }]) {
    const cpu = await drawn(everyMark, { settings, renderer: "llvmpipe" });
    const gpu = await drawn(everyMark, { settings, renderer: "A graphics card" });
    const places = Array.from({ length: 10_000 }, (_, i) => [i % 100, Math.floor(i / 100)]);
    const gaps = places.map((at) =>
      Math.max(...cpu(...at).map((level, i) => Math.abs(level - gpu(...at)[i]))),
    );
    expect(new Set(places.map((at) => String(cpu(...at)))).size).toBeGreaterThan(3000);
    // A pixel whose center lies on a hard edge may fall to either side.
    expect(gaps.filter((gap) => gap > 4).length).toBeLessThan(40);
  }
});

test("a field that is kept from the last frame follows its inputs, also a vector that changes in place", async () => {
  const at = await drawn(
    (paint) => {
      window.lab ??= [0, 0, 0];
      window.frameNumber = (window.frameNumber ?? 0) + 1;
      window.lab[0] = window.frameNumber > 2 ? 1 : 0;
      paint.field({ shader: "vec4 shade(vec2 p) { return vec4(lab, 1); }", inputs: { lab: window.lab } });
      window.lab[0] = 0.5;
    },
    { renderer: "llvmpipe", frames: 3 },
  );
  expectNear(at(50, 50), [255, 255, 255]);
});

test("a shader that does not compile is an error with the compiler's words and the sketch's own line", async () => {
  const drawing = drawn((paint) => paint.field({ shader: "vec4 shade(vec2 p) {\n  return oops;\n}" }));
  await expect(drawing).rejects.toThrow(/A shader does not compile: ERROR: 0:2: 'oops'/);
});

test("only a dot's own shader has a flat varying, and it comes from the first vertex where that is cheaper", async () => {
  const drawing = drawn(
    (paint) => {
      const seen = [];
      const { prototype } = WebGL2RenderingContext;
      const { getExtension, shaderSource } = prototype;
      const provoking = {
        FIRST_VERTEX_CONVENTION_WEBGL: "first",
        provokingVertexWEBGL: (mode) => seen.push(mode),
      };
      prototype.getExtension = function (name) {
        return name === "WEBGL_provoking_vertex" ? provoking : getExtension.call(this, name);
      };
      prototype.shaderSource = function (shader, code) {
        seen.push(...(code.match(/flat (in|out)/g) ?? []));
        shaderSource.call(this, shader, code);
      };
      const marks = { points: Float32Array.of(0, 0, 1, 0, 1, 1), color: "#ffffff", size: 0.1, width: 0.1 };
      paint.lines(marks);
      paint.mesh({ ...marks, triangles: Uint32Array.of(0, 1, 2) });
      paint.dots(marks);
      seen.push("own");
      paint.dots({ ...marks, shader: "vec4 shade(vec2 q, vec3 rgb) { return vec4(center, 0, 1); }" });
      throw new Error(seen.join());
    },
    { renderer: "A graphics card" },
  );
  await expect(drawing).rejects.toThrow(/: first,own,flat out,flat in\n/);
});

test("too few colors for the points is an error that counts them", async () => {
  const drawing = drawn((paint) =>
    paint.dots({ points: new Float32Array(4), size: 1, color: new Float32Array(3) }),
  );
  await expect(drawing).rejects.toThrow("color needs 6 numbers for 2 points, but has 3");
});

test("a dot's own shader knows its center, its radius and where in the dot it is", async () => {
  const at = await drawn((paint) => {
    const shader =
      "vec4 shade(vec2 q, vec3 rgb) { return vec4(center.x * rgb.r, radius, step(0.0, q.x), step(length(q), 1.0)); }";
    paint.background("#000000");
    paint.dots({ points: Float32Array.of(0.6, 0.5), size: 0.4, color: "#ffffff", shader });
  });
  expectNear(at(45, 50), [153, 51, 0]);
  expectNear(at(75, 50), [153, 51, 255]);
  expect(at(78, 62)).toEqual([0, 0, 0]);
});

test("a lattice's cells lie where they are placed, and higher ones hide lower", async () => {
  const at = await drawn((paint) => {
    paint.background("#000000");
    paint.lattice({
      size: { width: 2, height: 1 },
      as: "cells",
      inputs: { there: "#c81e3c", back: "#1e3cc8" },
      // Out from 0.1 to 0.9, and back underneath to the left edge.
      place: `vec3 place(vec2 uv) {
        return vec3(uv.x < 0.5 ? 0.1 + 1.6 * uv.x : 1.8 - 1.8 * uv.x, 0.2 + 0.605 * uv.y, 0.1 - 0.1 * uv.x);
      }`,
      shader: "vec4 shade(vec2 uv, vec2 p) { return vec4(uv.x < 0.5 ? there : back, 1); }",
    });
  });
  expectNear(
    [...at(50, 50), ...at(5, 50), ...at(95, 50), ...at(50, 19)],
    [200, 30, 60, 30, 60, 200, 0, 0, 0, 0, 0, 0],
  );
  // Half of this pixel is covered.
  expectNear(at(50, 80), [100, 15, 30], 2);
});

test("a sheet's shader knows how far the sheet is stretched", async () => {
  const at = await drawn((paint) =>
    paint.lattice({
      size: { width: 7, height: 5 },
      as: "cells",
      place: "vec3 place(vec2 uv) { return vec3(uv * vec2(0.8, 0.6), 0.2 * uv.y); }",
      shader: "vec4 shade(vec2 uv, vec2 p) { return vec4(toLab(vec3(across.x, down.yz)), 1); }",
    }),
  );
  expectNear([...at(3, 3), ...at(78, 58)], [204, 153, 51, 204, 153, 51]);
});

test("dots too faint for eight bits add up to an even tone, up to the edge, however many there are", async () => {
  const at = await drawn((paint) => {
    paint.background("#000000");
    [23, 130, 900].forEach((count) =>
      paint.lattice({
        size: { width: count, height: count },
        as: "dots",
        blend: "glow",
        inputs: { gap: 1.3 / count },
        place: "vec3 place(vec2 uv) { return vec3(1.3 * uv - 0.15, gap); }",
        shader: "vec4 shade(vec2 uv, vec2 p) { return vec4(1, 0, 0, 0.1); }",
      }),
    );
  });
  // Three layers that each let through exp(-0.1).
  const levels = Array.from({ length: 100 }, (_, i) => [at(i, i)[0], at(i, 0)[0], at(99, i)[0]]).flat();
  expectNear(
    levels,
    levels.map(() => 255 * (1 - Math.exp(-0.3))),
    3,
  );
});

test("dots that are summed on the CPU, as for a software renderer, look as a graphics card draws them", async () => {
  const [card, software] = await Promise.all(
    ["a graphics card", "llvmpipe"].map(async (renderer) => {
      const at = await drawn(
        (paint) => {
          paint.background("#000000");
          paint.lattice({
            size: { width: 400, height: 400 },
            as: "dots",
            blend: "glow",
            place: "vec3 place(vec2 uv) { return vec3(1.3 * uv * uv - 0.1, 0.03 * uv.x - 0.003); }",
            shader:
              "vec4 shade(vec2 uv, vec2 p) { return vec4(toLab(vec3(uv, 0.5)), step(0.95, chance(400.0 * uv))); }",
          });
        },
        { renderer },
      );
      return Array.from({ length: 100 * 100 }, (_, i) => at(i % 100, Math.floor(i / 100))).flat();
    }),
  );
  expect(new Set(card).size).toBeGreaterThan(200);
  expect(Math.max(...card.map((level, i) => Math.abs(level - software[i])))).toBeLessThan(4);
});

test("smoke takes the mean of its colors, in whatever order they come", async () => {
  const at = await drawn((paint) => {
    paint.background("#000000");
    paint.lattice({
      size: { width: 2, height: 1 },
      as: "dots",
      blend: "smoke",
      place: "vec3 place(vec2 uv) { return vec3(0.5, 0.5, 0.2); }",
      shader: `vec4 shade(vec2 uv, vec2 p) {
        return uv.x < 0.5 ? vec4(toLab(vec3(1, 0, 0)), 30) : vec4(toLab(vec3(0, 0, 1)), 10);
      }`,
    });
  });
  expectNear(at(50, 50), [191, 0, 64], 2);
});

test("a lattice too large to draw is an error that gives its size", async () => {
  const drawing = drawn((paint) => paint.lattice({ size: { width: 9000, height: 9000 }, as: "dots" }));
  await expect(drawing).rejects.toThrow("not 9000×9000");
});
