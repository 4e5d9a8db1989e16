import { readFileSync } from "node:fs";
import { encode } from "fast-png";
import { expect, test } from "vitest";
import { pngChunk } from "../../src/formats/scene/png-chunks.ts";
import { readWorkingPng } from "../../src/sources/picture.ts";
import { library, paintPicture } from "../helpers/library.js";
import { buildPage } from "../helpers/build-page.js";
import { useStudio } from "../helpers/studio.js";

const QUARTERS = [
  [200, 30, 60],
  [40, 160, 90],
  [40, 80, 200],
  [240, 210, 80],
];
const fixture = (name) => readFileSync(new URL(`../fixtures/pictures/${name}`, import.meta.url));

const studio = useStudio({ root: await buildPage("test/fixtures/importer") });

/** Gives a file to the page as a user would, and reads the media's working PNG here, as another machine would. */
async function imported(page, name, contents) {
  await page.setInputFiles("input", {
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(contents),
  });
  const media = await page.evaluate(() =>
    window.importAs("picture", document.querySelector("input").files[0]),
  );
  return media.kind === "picture" ? { ...media, ...readWorkingPng(media.bytes) } : media;
}

function pixelAt({ width, height, rgba }, across, down) {
  const at = 4 * (Math.floor(down * height) * width + Math.floor(across * width));
  return [...rgba.subarray(at, at + 4)];
}

/** A file as it is decoded for a folder or numbered frames, which need it only `long` pixels long. */
const decodedFor = (page, contents, long) =>
  page.evaluate(
    async ([bytes, least]) => {
      const bitmap = await window.bitmapOfFile(Uint8Array.from(bytes), least);
      const { width, height } = bitmap;
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      return { width, height, rgba: context.getImageData(0, 0, width, height).data };
    },
    [[...contents], long],
  );

/** Which of the four colors each quarter shows, in reading order; -1 for none of them. */
function quartersOf(picture) {
  return [0, 1, 2, 3].map((i) => {
    const pixel = pixelAt(picture, i % 2 ? 0.75 : 0.25, i > 1 ? 0.75 : 0.25);
    return QUARTERS.findIndex((color) => color.every((level, c) => Math.abs(level - pixel[c]) <= 8));
  });
}

test("every format gives the same picture, whatever the file is called", async () => {
  const { page, errors, foreign } = await studio.open();
  const names =
    "baseline.jpg progressive.jpg cmyk.jpg palette.png interlaced.png color-16.png lossy.webp still.avif phone.heic animated.gif plain.bmp lzw-16.tif planar.tif jpeg.tif cmyk.tif palette.tif float.tif turned.tif";
  for (const name of names.split(" ")) {
    const picture = await imported(page, "photo.txt", fixture(name));
    expect([picture.width, picture.height, ...quartersOf(picture)], name).toEqual([64, 48, 0, 1, 2, 3]);
  }
  expect([...errors, ...foreign]).toEqual([]);
});

test("a HEIC in Display P3 is converted to sRGB", async () => {
  const { page } = await studio.open();
  const picture = await imported(page, "a.heic", fixture("display-p3.heic"));
  // By the matrices of CSS Color 4, (200, 30, 60) in Display P3 is (218, 0, 54) in sRGB, once clipped.
  [218, 0, 54].forEach((level, i) =>
    expect(Math.abs(pixelAt(picture, 0.25, 0.25)[i] - level)).toBeLessThan(5),
  );
});

test.each(["camera.jpg", "adobe-rgb.tif"])("%s is converted from Adobe RGB", async (name) => {
  const { page } = await studio.open();
  const inFolder = [await decodedFor(page, fixture(name), 64), await decodedFor(page, fixture(name), 16)];
  // By the matrices of CSS Color 4, (200, 30, 60) in Adobe RGB is (233, 24, 58) in sRGB.
  for (const picture of [await imported(page, name, fixture(name)), ...inFolder])
    [233, 24, 58].forEach((level, i) =>
      expect(Math.abs(pixelAt(picture, 0.25, 0.25)[i] - level)).toBeLessThan(5),
    );
});

test("a faxed TIFF is black and white, and an elevation model spans its own heights", async () => {
  const { page } = await studio.open();
  const fax = await imported(page, "scan.tif", fixture("fax.tif"));
  expect([pixelAt(fax, 0.25, 0.25)[0], pixelAt(fax, 0.75, 0.75)[0]]).toEqual([0, 255]);
  const { heights, rgba } = await imported(page, "dem.tif", fixture("elevation.tif"));
  expect([0, 63, 47 * 64].map((at) => heights[at].toFixed(3))).toEqual(["0.000", "0.250", "1.000"]);
  expect(rgba.at(-1)).toBe(0);
});

test("a PNG that says sRGB by its gamma keeps its levels, and one in linear light is converted", async () => {
  const { page } = await studio.open();
  const { bytes } = paintPicture("a", 4, 4, () => [12, 55, 200]);
  const numbers = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();
  const primaries = pngChunk("cHRM", numbers(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000));
  const withGamma = async (gamma) => {
    const parts = [bytes.subarray(0, 33), pngChunk("gAMA", numbers(gamma)), primaries, bytes.subarray(33)];
    return pixelAt(await imported(page, "a.png", Buffer.concat(parts)), 0, 0);
  };
  expect(await withGamma(45455)).toEqual([12, 55, 200, 255]);
  // By the sRGB curve, 55/255 of full light is level 128.
  expect(Math.abs((await withGamma(100000))[1] - 128)).toBeLessThan(2);
});

test("a JPEG stands upright in all eight EXIF orientations, also when it is decoded smaller", async () => {
  const { page } = await studio.open();
  const shown = ["0123", "1032", "3210", "2301", "0213", "2031", "3120", "1302"];
  for (const [i, quarters] of shown.entries()) {
    const exif = Buffer.from(
      `ffe100224578696600004d4d002a0000000800010112000300000001000${i + 1}000000000000`,
      "hex",
    );
    const jpeg = fixture("baseline.jpg");
    const file = Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]);
    const [picture, small] = [await imported(page, "a.jpg", file), await decodedFor(page, file, 10)];
    expect([picture.width, quartersOf(picture).join("")]).toEqual([i < 4 ? 64 : 48, quarters]);
    expect([small.width, quartersOf(small).join("")]).toEqual([i < 4 ? 16 : 12, quarters]);
  }
});

test("16-bit gray keeps its 16 bits, also when it is scaled down", async () => {
  const { page } = await studio.open();
  for (const scale of [1, 2]) {
    const [width, height] = [1600 * scale, 2 * scale];
    const data = Uint16Array.from(
      { length: width * height },
      (_, i) => 30000 + Math.floor((i % width) / scale),
    );
    const { heights } = await imported(
      page,
      "dem.png",
      encode({ width, height, data, channels: 1, depth: 16 }),
    );
    expect(Array.from(heights, (each) => Math.round(each * 65535))).toEqual(
      Array.from({ length: 3200 }, (_, i) => 30000 + (i % 1600)),
    );
  }
});

test("alpha, single pixels and extreme proportions come through", async () => {
  const { page } = await studio.open();
  const painted = (...picture) => imported(page, "a.png", paintPicture("a", ...picture).bytes);
  expect([...(await painted(1, 1, () => [9, 8, 7])).rgba]).toEqual([9, 8, 7, 255]);
  expect([...(await painted(2, 1, (x) => [255, 0, 0, 255 * x])).rgba]).toEqual([0, 0, 0, 0, 255, 0, 0, 255]);
  const strip = await painted(40000, 3, (x) => QUARTERS[x < 20000 ? 0 : 1]);
  expect([strip.width, strip.height, ...quartersOf(strip)]).toEqual([1600, 1, 0, 1, 0, 1]);
});

test("scaling down averages fine detail away rather than aliasing it", async () => {
  const { page } = await studio.open();
  const stripes = paintPicture("a", 8000, 40, (x) => (x % 2 ? [255, 255, 255] : [0, 0, 0]));
  const { rgba } = await imported(page, "a.png", stripes.bytes);
  expect(rgba.filter((level, i) => i % 4 === 0 && Math.abs(level - 128) > 24)).toHaveLength(0);
});

const SHAPES = QUARTERS.map(
  (color, i) =>
    `<rect x="${10 + (i % 2) * 32}" y="${10 + (i >> 1) * 4}" width="32" height="4" fill="rgb(${color})"/>`,
).join("");
const XMLNS = 'xmlns="http://www.w3.org/2000/svg"';

test("an SVG is drawn at the working size, however it states its size", async () => {
  const { page } = await studio.open();
  const boxed = `<svg ${XMLNS} viewBox="10 10 64 8">${SHAPES}</svg>`;
  const drawings = {
    boxed,
    sized: `<svg ${XMLNS} width="64" height="8"><g transform="translate(-10 -10)">${SHAPES}</g></svg>`,
    millimeters: boxed.replace("viewBox", 'width="80mm" height="1cm" viewBox'),
    percent: boxed.replace("viewBox", 'width="100%" height="100%" style="width:5px" viewBox'),
    unsized: `<svg ${XMLNS}>${SHAPES}</svg>`,
    pasted: `\n  <svg viewBox="10 10 64 8">${SHAPES}</svg>`,
    marked: `\ufeff<?xml version="1.0"?>\r\n<!-- é -->${boxed}`,
    wide: Buffer.from(`\ufeff<?xml version="1.0" encoding="UTF-16"?>${boxed}`, "utf16le"),
    latin: Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?><!-- é -->${boxed}`, "latin1"),
    foreign: boxed.replace("</svg>", '<foreignObject width="1" height="1"/></svg>'),
  };
  for (const [name, text] of Object.entries(drawings)) {
    const picture = await imported(page, "a.svg", text);
    expect([picture.width, ...quartersOf(picture)], name).toEqual([1600, 0, 1, 2, 3]);
    expect(Math.abs(picture.height - 200), name).toBeLessThan(5);
  }
});

test("an SVG runs no script and fetches nothing", async () => {
  const { page } = await studio.open();
  const asked = [];
  studio.served.server.on("request", ({ url }) => asked.push(url));
  const bait = `${studio.url}bait`;
  const picture = await imported(
    page,
    "a.svg",
    `<svg ${XMLNS} onload="fetch('${bait}')"><style>@import url(${bait});</style><script>fetch("${bait}")</script>
     ${SHAPES}<image href="${bait}" x="10" y="10" width="1" height="1"/></svg>`,
  );
  expect(quartersOf(picture)).toEqual([0, 1, 2, 3]);
  expect(asked).not.toContain("/bait");
});

test("a font is taken by its content, and the same bytes get the same id", async () => {
  const { page } = await studio.open();
  const first = await imported(page, "mine.bin", library.get("spartan").bytes);
  const second = await imported(page, "other.otf", library.get("spartan").bytes);
  expect(first).toMatchObject({ kind: "font", name: "mine.bin", id: second.id });
});

test("a file that cannot be used is refused by name, with the cause", async () => {
  const { page, errors } = await studio.open();
  const huge = Buffer.from(fixture("palette.png"));
  huge.writeUInt32BE(20000, 16);
  huge.writeUInt32BE(20000, 20);
  const refusals = [
    ["", "it is empty"],
    ["true, a list\n", "not a picture or a font"],
    ["<html><body>Not found</body></html>", "not well-formed SVG"],
    [`<svg ${XMLNS}><rect>`, "not well-formed SVG"],
    [`<svg ${XMLNS}/>`, "every pixel in it is clear"],
    [paintPicture("a", 4, 4, () => [9, 9, 9, 0]).bytes, "every pixel in it is clear"],
    [huge, "20000×20000 pixels it is over the limit of 120 megapixels"],
    [fixture("interlaced.png").subarray(0, 60), "damaged or cut short"],
    [library.get("terrace").bytes.subarray(0, 200_000), "damaged or cut short"],
    [fixture("baseline.jpg").subarray(0, -60), "damaged or cut short"],
    [fixture("phone.heic").subarray(0, -60), "damaged or cut short"],
    [fixture("lzw-16.tif").subarray(0, 300), "damaged or cut short"],
    [fixture("elevation.tif").subarray(0, -20), "damaged or cut short"],
    ["II+\0 and so on", "BigTIFF"],
    ["wOF2 and so on", "damaged or cut short"],
    [library.get("spartan").bytes.subarray(0, 300), "cannot be read"],
  ];
  for (const [contents, cause] of refusals)
    await expect(imported(page, "my file.png", contents), cause).rejects.toThrow(
      new RegExp(`"my file.png".*${cause}`),
    );
  expect(errors).toEqual([]);
});

test("bundled media load with the pixels that Node reads from them", async () => {
  const { page } = await studio.open();
  expect(await page.evaluate(() => window.bundledMedia.map(({ id }) => id))).toEqual([...library.keys()]);
  const heights = await page.evaluate(
    async () => window.rasterOf(await window.loadBundled("camera")).heights,
  );
  const expected = readWorkingPng(library.get("camera").bytes).heights;
  expect(Buffer.from(heights.buffer).equals(Buffer.from(expected.buffer))).toBe(true);
  await expect(page.evaluate(() => window.loadBundled("nope"))).rejects.toThrow('"nope" is not bundled');
});
