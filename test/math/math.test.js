import fc from "fast-check";
import { expect, test } from "vitest";
import { exp, gradient, logLerp, pow, Random, sin, toHex, toLab } from "somscape";

test("portable functions agree with the engine's to rounding", () => {
  fc.assert(
    fc.property(fc.double({ min: -20, max: 20, noNaN: true }), (x) => {
      expect(exp(x) / Math.exp(x)).toBeCloseTo(1, 12);
      expect(sin(x)).toBeCloseTo(Math.sin(x), 12);
      expect(pow(2, x) / 2 ** x).toBeCloseTo(1, 12);
    }),
    { seed: 1 },
  );
});

test("the valley schedule is exponential decay from its first radius to 1", () => {
  [100, 31.62277660168379, 10, 3.1622776601683786].forEach((radius, t) =>
    expect(logLerp(100, 1, t / 4)).toBeCloseTo(radius, 10),
  );
});

test("a generator continues from a copy of its state, and near seeds part at once", () => {
  const random = new Random(1);
  random.next();
  expect(new Random(random.state).next()).toBe(random.next());
  const firsts = Array.from({ length: 2000 }, (_, seed) => new Random(seed).int(4));
  for (const quarter of [0, 1, 2, 3]) {
    expect(firsts.filter((first) => first === quarter).length).toBeGreaterThan(430);
  }
});

test("sRGB red has the OKLab value that CSS Color 4 gives", () => {
  toLab("#ff0000").forEach((channel, i) => expect(channel).toBeCloseTo([0.62796, 0.22486, 0.12585][i], 4));
});

test("every 8-bit color survives the trip through OKLab", () => {
  fc.assert(
    fc.property(fc.nat(0xffffff), (bits) => {
      const hex = `#${bits.toString(16).padStart(6, "0")}`;
      expect(toHex(toLab(hex))).toBe(hex);
    }),
    { seed: 1 },
  );
});

test("a gradient passes through its stops", () => {
  const lab = [0, 0, 0];
  gradient(["#000000", "#c81e3c", "#ffffff"])(0.5, lab);
  expect(toHex(lab)).toBe("#c81e3c");
});
