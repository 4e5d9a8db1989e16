import { createHash } from "node:crypto";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { Som } from "somscape/som";
import { randomRows, sameBytes } from "./data.js";

const ROWS = randomRows(300, 3);
const hashOf = (som) => createHash("sha256").update(som.save()).digest("hex").slice(0, 16);

function busyMap() {
  const som = new Som({
    width: 9,
    height: 6,
    dimensions: 3,
    topology: "hex",
    wrap: true,
    featureWeights: [1, 2, 0.1],
  });
  som.pin([3, 40]);
  som.train(ROWS, { epochs: 3, conscience: 0.5 });
  som.label(
    ROWS,
    ROWS.map(([red]) => (red > 0.5 ? "rød" : "other")),
  );
  return som;
}

test.each([
  ["loaded map", (som) => Som.load(som.save())],
  ["clone", (som) => som.clone()],
])("a %s carries on exactly as the original, and apart from it", (_name, copyOf) => {
  const som = busyMap();
  const [copy, before] = [copyOf(som), som.save()];
  som.train(ROWS, { epochs: 9, conscience: 0.5 });
  expect(sameBytes(copy.save(), before)).toBe(true);
  copy.train(ROWS, { epochs: 9, conscience: 0.5 });
  expect(sameBytes(copy.save(), som.save())).toBe(true);
  expect(copy.classify(ROWS)).toEqual(som.classify(ROWS));
});

test("a seed gives these bytes on every machine", () => {
  const som = busyMap();
  som.train(ROWS, { mode: "batch", start: "pca", epochs: 3 });
  expect(hashOf(som)).toBe("b309609a57b9b293");
});

// Takes replay by training again, so a faster kernel must round as the one that recorded them did.
test.each([
  [{ width: 70, height: 50, dimensions: 3 }, "1dbe43c742467157"],
  [{ width: 21, height: 18, dimensions: 33 }, "d14dc74358d50a2d"],
  [{ width: 40, height: 30, dimensions: 3, metric: "cosine" }, "d0adf4740ce37a59"],
  [{ width: 40, height: 30, dimensions: 3, metric: "informational" }, "97be667d5c427aa3"],
  [{ width: 40, height: 30, dimensions: 3, neighborhood: "mexican-hat" }, "d073d9672eafbc95"],
])("%o trains to the bytes it always has", (options, hash) => {
  const som = new Som(options);
  som.train(new Som({ ...options, seed: 2 }).weights(), { steps: 1500, radius: [12, 0.5] });
  expect(hashOf(som)).toBe(hash);
});

test("arrays passed in or handed out are not the map's own", () => {
  const weights = Float32Array.of(1, 2);
  const som = new Som({ width: 2, height: 1, dimensions: 1, weights });
  weights.fill(7);
  som.weights().fill(8);
  expect(Array.from(som.weights())).toEqual([1, 2]);
  som.setWeights(weights.fill(3));
  expect(Array.from(som.weights(weights.fill(9)))).toEqual([3, 3]);
});

test("damaged, foreign and newer bytes are each named", () => {
  const bytes = busyMap().save();
  const changed = (at, value) => bytes.map((byte, i) => (i === at ? value : byte));
  for (let at = 8; at < bytes.length; at += 7) {
    expect(() => Som.load(changed(at, bytes[at] ^ 128))).toThrow(/damaged or cut short/);
    expect(() => Som.load(bytes.subarray(0, at + 4).slice(0, -1))).toThrow(
      /damaged or cut short|not a saved map/,
    );
  }
  expect(() => Som.load(new TextEncoder().encode("width,height\n1,2"))).toThrow(/not a saved map/);
  expect(() => Som.load(changed(4, 2))).toThrow(/format 2/);
  expect(sameBytes(Som.load(Buffer.concat([Buffer.of(1), bytes]).subarray(1)).save(), bytes)).toBe(true);
});

test.each(["online", "batch"])("%s training is undisturbed by other maps used in its callbacks", (mode) => {
  const crowd = () => {
    for (let i = 0; i < 70; i++) new Som({ width: 7, height: 7, dimensions: 2, seed: i }).step([0, 1]);
  };
  const [calm, crowded] = [() => {}, crowd].map((meanwhile) => {
    const som = busyMap();
    const decay = (from, _to, t) => (t % 100 === 1 && meanwhile(), from / (1 + t));
    som.train(ROWS, { mode, epochs: 3, decay, conscience: mode === "online" ? 1 : 0, onProgress: meanwhile });
    return som.save();
  });
  expect(sameBytes(calm, crowded)).toBe(true);
});

test("10,000 maps made and dropped in one loop leave nothing behind", () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const weights = new Float32Array(40 * 40 * 3);
  const heldAfter = (count) => {
    for (let i = 0; i < count; i++) new Som({ width: 40, height: 40, dimensions: 3, weights }).step(ROWS[0]);
    collect();
    collect();
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  };
  const before = heldAfter(200);
  // Kept, they would weigh 200 MB.
  expect(heldAfter(10_000) - before).toBeLessThan(4e6);
});

test("10,000 maps can live at once", () => {
  const maps = Array.from({ length: 10_000 }, () => new Som({ width: 2, height: 2, dimensions: 1 }));
  maps.forEach((som, i) => som.step([i], { rate: 1, radius: 1e6 }));
  expect(maps.every((som, i) => Math.abs(som.weights()[3] - i) < 0.01)).toBe(true);
});
