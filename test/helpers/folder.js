import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { decode } from "fast-png";
import { somscape, temporaryFolder } from "./command.js";

/**
 * The text of a small sketch that fills the frame with one color. Each part goes on a line of its own:
 * `params` on 5, `state` on 8, `step` on 11 and `draw` on 15.
 */
export const sketchText = ({
  ground = '"#c81e3c"',
  params = "",
  state = "",
  step = "",
  draw = "",
  more = "usesSource: false",
} = {}) =>
  `import { defineSketch, param } from "somscape";
export default defineSketch({
  title: "Flat", ${more},
  params: {
    pace: param.number(0.1, { min: 0, max: 1, featured: true }), ${params}
  },
  setup({ createSom }) {
    return { som: createSom({ width: 4, height: 4, dimensions: 2 }), steps: 0, ${state} };
  },
  step(state, { params, random, tick }) {
    state.som.step([random.next(), random.next()], { rate: params.pace, radius: 1 }); state.steps++; ${step}
  },
  draw(p, state, { params, source, paint }) {
    p.background(${ground});
    ${draw}
  },
});
`;

/** A temporary folder with these files in it, by path. `save` adds or replaces one. */
export function artistFolder(files = {}) {
  const root = temporaryFolder();
  const save = (name, contents) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), contents);
  };
  for (const [name, contents] of Object.entries(files)) save(name, contents);
  return { root, save, path: (name) => join(root, name) };
}

/** Runs `somscape studio` on a folder, and gives its URL. */
export async function serveFolder(root) {
  const [line] = await once(somscape(["studio", root, "--port", "0", "--no-open"]).child.stdout, "data");
  return /http:\S+/.exec(line)[0];
}

/** The red, green and blue in the middle of a PNG. */
export function middleOf(png) {
  const { width, height, channels, data } = decode(png);
  const at = channels * (width * (height >> 1) + (width >> 1));
  return [...data.subarray(at, at + 3)];
}

/** The color in the middle of the picture on a page or in a frame, once there is one. */
export const colorOn = (page) =>
  page.evaluate(() => {
    const canvas = document.querySelector("main canvas");
    if (!canvas?.width) return undefined;
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(canvas, canvas.width >> 1, canvas.height >> 1, 1, 1, 0, 0, 1, 1);
    return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  });
