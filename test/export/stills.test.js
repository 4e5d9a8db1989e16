import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { streamPng } from "../../src/export/browser/png-stream.ts";
import { readPage, readPrint } from "../../src/export/paper.ts";
import { leadingChunks, sceneInPng } from "../../src/formats/scene/png-chunks.ts";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { captureForStill, unseal } from "../../src/formats/scene/withheld.ts";
import { sketches, start } from "../helpers/sketches.js";
import { paintPicture } from "../helpers/library.js";
import { resume, saveRun } from "../helpers/scenes.js";
import { Composition } from "../../src/composition/composition.ts";

describe("paper", () => {
  test.each([
    [{ size: "A1", dpi: 300 }, 7016, 9933],
    [{ size: "a4" }, 2480, 3508],
    [{ size: " A4 Landscape" }, 3508, 2480],
    [{ size: "letter-landscape", dpi: 100 }, 1100, 850],
    [{ size: '24" x 36"', dpi: 150 }, 3600, 5400],
    [{ size: "25,4×50.8 cm" }, 3000, 6000],
    [{ size: "254x127mm portrait" }, 1500, 3000],
    [{ size: "4k" }, 3840, 2160],
  ])("%o is %i by %i pixels", (settings, width, height) => {
    expect(readPrint(settings)).toMatchObject({ width, height, bleed: 0 });
  });

  test("a bleed is in millimeters unless it names a unit", () => {
    const bleeds = ["3", "3mm", "0.125in"].map((bleed) => readPrint({ size: "A4", bleed }).bleed);
    expect(bleeds).toEqual([35, 35, 38]);
  });

  test("a drawing's pixels count at 96 to the inch", () => {
    expect(readPage({ size: "960x480" })).toEqual({ width: 254, height: 127 });
  });

  test.each([
    [{ size: "A9" }, /or a paper \(A0, A1/],
    [{ size: "1,000x700mm" }, /thousands or a fraction/],
    [{ size: "A0", dpi: 1200 }, /Lower the dpi/],
    [{ size: "8x8" }, /at least 16/],
    [{ size: "800x600", bleed: "3" }, /needs a paper size or a dpi/],
    [{ size: "A6", bleed: "3in" }, /more than half/],
    [{ size: "A6", bleed: "-3" }, /must be a length/],
  ])("%o is refused", (settings, message) => expect(() => readPrint(settings)).toThrow(message));
});

describe("a streamed PNG", () => {
  const [width, height] = [7, 5];
  const rgba = Uint8Array.from({ length: 4 * width * height }, (_, i) => (i * i * 31) % 256);
  const scene = Uint8Array.of(1, 2, 3, 4, 5);

  async function encode(transparent, held = scene) {
    const bands = (async function* () {
      yield rgba.subarray(0, 8 * width);
      yield rgba.subarray(8 * width);
    })();
    const pieces = [];
    for await (const piece of streamPng({ width, height, transparent, dpi: 300, scene: held }, bands))
      pieces.push(piece);
    return Buffer.concat(pieces);
  }

  test("decodes to its bands, with or without alpha, and records its resolution", async () => {
    const [clear, opaque] = [await encode(true), await encode(false)].map((png) =>
      decode(png, { checkCrc: true }),
    );
    expect([...clear.data]).toEqual([...rgba]);
    expect([...opaque.data]).toEqual([...rgba].filter((_, i) => i % 4 < 3));
    expect(opaque.resolution).toEqual({ x: 11811, y: 11811, unit: 1 });
  });

  test("holds a large scene in chunks that libpng accepts", async () => {
    const large = Buffer.alloc(9_000_000, "a scene");
    const png = new Blob([await encode(false, large)]);
    for await (const { length } of leadingChunks(png)) expect(length).toBeLessThanOrEqual(2 ** 20);
    expect(large.equals(await sceneInPng(png, "it"))).toBe(true);
  });

  test("gives its scene back, and says when that is damaged", async () => {
    const png = await encode(false);
    expect(await sceneInPng(new Blob([png]), "it")).toEqual(scene);
    expect(
      await sceneInPng(new Blob([paintPicture("plain", 2, 2, () => [0, 0, 0]).bytes]), "it"),
    ).toBeUndefined();
    const at = png.indexOf(scene);
    await expect(sceneInPng(new Blob([png.subarray(0, at + 2)]), "it")).rejects.toThrow("cut short");
    png[at]++;
    await expect(sceneInPng(new Blob([png]), "it")).rejects.toThrow("damaged");
  });
});

describe("an export's scene", () => {
  const [first, second] = [1, 2].map((n) => ({
    ...paintPicture(`id${n}`, 16, 16, (x, y) => [16 * x, 16 * y, 99 * n]),
    name: `private ${n}.png`,
  }));
  const library = new Map([first, second].map((media) => [media.id, media]));
  const exported = (run, embed) => writeSceneFile(captureForStill(new Composition(run), () => false, embed));

  test("shows neither the picture, its name nor the state, until the picture is given", () => {
    const run = start({ source: first.id }, library);
    run.seek(30);
    const saved = readSceneFile(exported(run, false), "it");
    expect(saved.media).toEqual([]);
    expect(Buffer.from(saved.snapshot).includes("sourceName")).toBe(false);
    expect(Buffer.from(run.snapshot()).includes("sourceName")).toBe(true);
    expect(saved.withheld).toEqual([{ id: first.id, kind: "picture", key: "source" }]);
    expect(unseal(saved, library).snapshot).toEqual(saveRun(run).snapshot);
    expect(() => unseal(saved, new Map([[first.id, second]]))).toThrow(
      "has changed since this still was made from it",
    );
  });

  test("embeds only the picture in use, and reopens without one that was tried earlier", () => {
    const run = start({ source: first.id }, library);
    run.seek(10);
    run.set({ source: second.id });
    run.seek(30);
    const saved = readSceneFile(exported(run, true), "it");
    expect(saved.media.map(({ name }) => name)).toEqual(["private 2.png"]);
    expect(resume(saved, sketches).run.hash()).toBe(run.hash());
  });
});
