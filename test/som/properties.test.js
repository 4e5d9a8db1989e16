import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "somscape";
import { METRICS, NEIGHBORHOODS, Som } from "somscape/som";
import { largestGap, nodesOf, randomRows, sameBytes } from "./data.js";
import * as oracle from "./oracle.js";

const RUNS = Number(process.env.SOM_RUNS ?? 1);
const check = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 7, numRuns: numRuns * RUNS });
const upTo = (max) => fc.noBias(fc.integer({ min: 1, max }));

/** Options for a map of any kind, and rows for it, some with missing values. */
function cases({
  side = 19,
  chain = 150,
  rows = 12,
  plainness = 2,
  dimensions = [1, 2, 3, 5, 17, 33],
  metrics = METRICS,
  neighborhoods = NEIGHBORHOODS,
} = {}) {
  const shapes = [
    fc.tuple(upTo(side), upTo(side)),
    fc.tuple(upTo(chain), upTo(2)),
    fc.tuple(upTo(2), upTo(chain)),
  ];
  return fc
    .record({
      shape: fc.oneof(shapes[0], ...shapes),
      dimensions: fc.constantFrom(...dimensions),
      topology: fc.constantFrom("square", "hex"),
      wrap: fc.boolean(),
      metric: fc.constantFrom("euclidean", ...metrics),
      neighborhood: fc.constantFrom(...neighborhoods),
      seed: fc.nat(),
      weighted: fc.constantFrom(...Array(plainness).fill(false), true),
      missing: fc.constantFrom(...Array(plainness).fill(0), 0.2),
    })
    .map(({ shape: [width, height], weighted, missing, ...options }) => {
      const random = new Random(options.seed);
      const scales = options.metric === "informational" ? [1, 0] : [1, 0, 0.25, 4];
      const scale = (_, d) => (d === 0 ? 1 : scales[random.int(scales.length)]);
      const odd = options.topology === "hex" && options.wrap && height > 1 && height % 2;
      return {
        options: {
          ...options,
          width,
          height: odd ? height + 1 : height,
          featureWeights: weighted ? Array.from({ length: options.dimensions }, scale) : undefined,
        },
        rows: randomRows(rows, options.dimensions, options.seed + 1).map((row) =>
          row.map((value, d) => (random.next() < missing && (d > 0 || row.length > 1) ? NaN : value)),
        ),
      };
    });
}

const radii = fc.constantFrom(0, 0.3, 0.7, 1, 1.5, 2, 3.3, 6, 40);
const plain = (options, som) => ({ ...options, weights: nodesOf(som) });
const comparable = ({ featureWeights }, row) =>
  row.some((value, d) => !Number.isNaN(value) && featureWeights?.[d] !== 0);

test("the BMU is the nearest node, and the quantization error its mean distance", () => {
  check(100, cases(), ({ options, rows }) => {
    const som = new Som(options);
    som.train(rows, { mode: "online", epochs: 1, rate: 0.5, radius: 2 });
    const map = plain(options, som);
    const nearest = rows.map((row) => oracle.distance(map, row, map.weights[oracle.ranking(map, row)[0]]));
    const found = Array.from(som.map(rows), (node, i) => oracle.distance(map, rows[i], map.weights[node]));
    expect(largestGap(found, nearest)).toBeLessThan(1e-5);
    expect(som.quantizationError(rows)).toBeCloseTo(nearest.reduce((a, b) => a + b) / rows.length, 4);
    expect(rows.map((row) => som.bmu(row))).toEqual(Array.from(som.map(rows)));
  });
});

test("ties go to the lowest index, for the best node and the second best", () => {
  const metrics = METRICS.filter((metric) => metric !== "cosine");
  // Quarters make every sum exact, and ties common.
  const coarse = (rows) => rows.map((row) => row.map((value) => Math.round(value * 4) / 4));
  check(100, cases({ metrics }), ({ options, rows }) => {
    const map = { ...options, weights: coarse(nodesOf(new Som(options))) };
    const som = new Som(map);
    const rankings = coarse(rows).map((row) => oracle.ranking(map, row));
    expect(Array.from(som.map(coarse(rows)))).toEqual(rankings.map(([best]) => best));
    const apart = rankings.filter(
      ([best, second]) => som.size > 1 && !oracle.neighbors(map, best).includes(second),
    );
    expect(som.topographicError(coarse(rows))).toBe(apart.length / rows.length);
  });
});

test("a step moves every unpinned node by rate · h, or by the dynamic rule", () => {
  check(
    200,
    cases({ rows: 3 }),
    radii,
    fc.boolean(),
    fc.constantFrom(0, 0, 0.7),
    ({ options, rows }, radius, pinned, elasticity) => {
      const som = new Som(options);
      const pins = pinned ? [0, som.size >> 1] : [];
      som.pin(pins);
      const settings = elasticity ? { rate: 0.3, elasticity } : { rate: 0.3, radius };
      for (const row of rows.filter((row) => comparable(options, row))) {
        const [before, bmu] = [plain(options, som), som.bmu(row)];
        expect(som.step(row, settings)).toBe(bmu);
        expect(largestGap(som.weights(), oracle.step(before, row, bmu, settings, pins))).toBeLessThan(5e-5);
      }
    },
  );
});

test("a batch epoch makes each node the h-weighted mean of the rows", () => {
  const neighborhoods = ["gaussian", "bubble", "triangle"];
  check(100, cases({ neighborhoods, rows: 20 }), radii, ({ options, rows: all }, radius) => {
    const rows = all.filter((row) => comparable(options, row));
    const som = new Som({ ...options, weights: new Som(options).weights() });
    const expected = oracle.batch(plain(options, som), rows, Array.from(som.map(rows)), radius);
    som.train(rows, { mode: "batch", epochs: 1, radius });
    // Each row's h may be dropped under 1e-4, which tells on a node with little else.
    const slack = (total) => 1e-6 + (total > 0 && options.neighborhood === "gaussian" ? 1e-3 / total : 0);
    expect(
      som.weights().findIndex((w, i) => !(Math.abs(w - expected[i].mean) < slack(expected[i].total))),
    ).toBe(-1);
  });
});

test("the U-matrix is the mean distance to the lattice neighbors", () => {
  check(60, cases({ side: 9, chain: 40 }), ({ options }) => {
    const som = new Som(options);
    const map = plain(options, som);
    const around = map.weights.map((_, node) => oracle.neighbors(map, node));
    expect(around.map((_, node) => som.neighbors(node).sort((a, b) => a - b))).toEqual(around);
    const mean = (others, node) =>
      others.reduce(
        (sum, other) => sum + oracle.distance(map, map.weights[node], map.weights[other]) / others.length,
        0,
      );
    expect(largestGap(som.uMatrix(), around.map(mean))).toBeLessThan(2e-5);
  });
});

test("pruned and brute-force searches train to the same bytes", () => {
  check(
    40,
    cases({ side: 60, chain: 2000, rows: 1200 }),
    fc.constantFrom(0, 0, 0.8),
    ({ options, rows }, strength) => {
      const conscience = options.metric === "informational" ? 0 : strength;
      const data = options.metric === "informational" ? rows.slice(0, 100) : rows;
      const [pruned, brute] = ["auto", "brute"].map((search) => {
        const som = new Som({ ...options, search });
        const error = som.train(data, { mode: "online", epochs: 1, radius: [20, 0.5], conscience });
        if (options.neighborhood !== "mexican-hat") som.train(data, { mode: "batch", epochs: 1, radius: 1 });
        return { bytes: som.save(), answers: [error, som.map(data), som.topographicError(data)] };
      });
      expect(sameBytes(pruned.bytes, brute.bytes)).toBe(true);
      expect(pruned.answers).toEqual(brute.answers);
    },
  );
});

test("training is its steps, however a run is cut, saved or cloned", () => {
  check(
    60,
    cases({ rows: 200, dimensions: [1, 2, 3, 5, 17] }),
    radii,
    fc.constantFrom(0, 1),
    ({ options, rows }, radius, strength) => {
      const settings = { rate: 0.2, radius, conscience: options.metric === "informational" ? 0 : strength };
      const whole = new Som(options);
      whole.train(rows, { ...settings, epochs: 1, shuffle: false });
      let pieces = new Som(options);
      rows.forEach((row, i) => {
        pieces.step(row, settings);
        if (i === 50) pieces = Som.load(pieces.save());
        if (i === 120) pieces = pieces.clone();
      });
      expect(sameBytes(pieces.save(), whole.save())).toBe(true);
    },
  );
});

test("a long table maps as it does by brute force, wherever its values lie", () => {
  const short = cases({ side: 24, chain: 300, rows: 10_000, dimensions: [1, 2, 3, 4] });
  const spaces = fc.constantFrom([1, 0], [1, -0.5], [1e-12, 0], [1, 3000], [1e14, 0]);
  check(40, short, spaces, fc.boolean(), ({ options, rows }, [scale, offset], coarse) => {
    const place = (values) =>
      Float32Array.from(values, (v) => (coarse ? Math.round(v * 8) / 8 : v) * scale + offset);
    const trained = new Som(options);
    trained.train(rows, { steps: 300, radius: [8, 2] });
    const [weights, data] = [place(trained.weights()), place(rows.flat())];
    const [fast, brute] = ["auto", "brute"].map((search) => new Som({ ...options, weights, search }));
    expect(largestGap(fast.map(data), brute.map(data))).toBe(0);
    expect(fast.quantizationError(data)).toBe(brute.quantizationError(data));
  });
});

test("wide rows train and map as they do by brute force, wherever their values lie", () => {
  const spaces = fc.constantFrom([1, 0], [1, -0.5], [1, 1000], [1, 3e4], [1e-10, 0], [1e-22, 0], [1e14, 0]);
  const wide = cases({
    side: 24,
    chain: 500,
    rows: 250,
    dimensions: [28, 33, 70],
    metrics: [],
    plainness: 8,
  });
  check(30, wide, spaces, ({ options, rows }, [scale, offset]) => {
    const place = (values) => Float32Array.from(values, (value) => value * scale + offset);
    const [weights, data] = [place(new Som(options).weights()), place(rows.flat())];
    const [sifted, brute] = ["auto", "brute"].map((search) => {
      const som = new Som({ ...options, weights, search });
      som.pin([0]);
      som.train(data, { epochs: 3, rate: [1, 0.01], radius: [10, 0.2] });
      return [som.save(), new Uint8Array(som.map(data).buffer)];
    });
    expect(sameBytes(Buffer.concat(sifted), Buffer.concat(brute))).toBe(true);
  });
});

test("wide rows, whose moves are made several at once, train as their steps do but for rounding", () => {
  const wide = cases({ rows: 45, dimensions: [28, 33], metrics: [], plainness: 8 });
  check(40, wide, fc.constantFrom(0.4, 1, 2.5), ({ options, rows }, radius) => {
    const [whole, stepped] = [new Som(options), new Som(options)];
    whole.train(rows, { epochs: 1, shuffle: false, rate: 0.3, radius });
    for (const row of rows) stepped.step(row, { rate: 0.3, radius });
    expect(largestGap(whole.weights(), stepped.weights())).toBeLessThan(2e-6);
  });
});

test("boxes that slide under a wide Gaussian lose no BMU", () => {
  const metrics = ["manhattan", "chebyshev"];
  const broad = cases({ side: 90, rows: 400, dimensions: [1, 2, 3], metrics, neighborhoods: ["gaussian"] });
  check(
    30,
    broad,
    fc.constantFrom(0, -0.5, 5000),
    fc.constantFrom(0.02, 0.4, 1),
    ({ options, rows }, offset, rate) => {
      const data = Float32Array.from(rows.flat(), (value) => value + offset);
      const [slid, brute] = ["auto", "brute"].map((search) => {
        const som = new Som({ ...options, search });
        som.train(data, { start: "pca", epochs: 2, rate, radius: [30, 5] });
        return som.save();
      });
      expect(sameBytes(slid, brute)).toBe(true);
    },
  );
});

test("many wide rows near a few axes map and batch-train as they do by brute force", () => {
  const shapes = fc.constantFrom([12, 12], [19, 7], [140, 1], [30, 19]);
  const spaces = fc.constantFrom([1, 0], [1, -0.5], [1, 3000], [1e-15, 0], [1e-22, 0], [1e13, 0]);
  const oddRows = fc.constantFrom(1, 0, 50, NaN);
  const settings = fc.record({
    dimensions: fc.constantFrom(28, 37, 170),
    metric: fc.constantFrom("euclidean", "euclidean", "cosine"),
    seed: fc.nat(),
  });
  check(
    24,
    shapes,
    settings,
    spaces,
    oddRows,
    fc.constantFrom(0, 0.1),
    ([width, height], options, [scale, offset], odd, noise) => {
      const { dimensions, seed } = options;
      const axes = randomRows(dimensions, 3, seed);
      // With no noise, points on a coarse grid give many equal rows, and so ties.
      const points = randomRows(1000, 3, seed + 1).map((point) =>
        point.map((value) => Math.round(8 * value) / 8),
      );
      const data = Float32Array.from(randomRows(1000, dimensions, seed + 2).flat(), (random, at) => {
        const [i, d] = [Math.floor(at / dimensions), at % dimensions];
        const value = axes[d].reduce((sum, share, k) => sum + share * points[i][k], noise * random);
        return (value * scale + offset) * (i % 97 === 5 && (d > 0 || !Number.isNaN(odd)) ? odd : 1);
      });
      const [projected, brute] = ["auto", "brute"].map((search) => {
        const som = new Som({ ...options, width, height, search });
        const error = som.train(data, { mode: "batch", start: "sample", epochs: 3, radius: [12, 0.3] });
        return [error, Buffer.from(som.save()).toString("hex"), som.map(data), som.quantizationError(data)];
      });
      expect(projected).toEqual(brute);
    },
  );
});

test("cosine and informational maps lose no BMU as the radius grows and shrinks, wherever their values lie", () => {
  const metrics = ["cosine", "cosine", "informational"];
  const broad = cases({ side: 70, rows: 300, dimensions: [1, 2, 3, 4, 5] });
  const spaces = fc.constantFrom(
    [1, 0],
    [1, -0.5],
    [0.1, 0.35],
    [1, 100],
    [1e-15, -5e-16],
    [1e-21, 0],
    [1e13, 0],
  );
  check(40, broad, fc.constantFrom(...metrics), spaces, ({ options, rows }, metric, [scale, offset]) => {
    const data = rows.map((row, i) => row.map((value) => (i % 50 === 7 ? 0 : value * scale + offset)));
    const featureWeights = options.featureWeights?.map(metric === "cosine" ? Number : Math.sign);
    const [pruned, brute] = ["auto", "brute"].map((search) => {
      const som = new Som({ ...options, metric, featureWeights, search });
      som.initialize("random", data);
      const conscience = metric === "cosine" && options.seed % 3 === 0 ? 0.5 : 0;
      return [20, 1, 9].map((radius) => {
        som.train(data, { epochs: 1, radius, conscience });
        const { weights } = plain(options, som);
        const bmus = data.slice(0, 5).map((row) => som.bmu(row));
        // A new map has none of the trained one's history, such as keys that are out of date.
        const fresh = new Som({ ...options, metric, featureWeights, weights });
        expect([bmus, som.uMatrix()]).toEqual([Array.from(fresh.map(data.slice(0, 5))), fresh.uMatrix()]);
        return Buffer.from(som.save()).toString("hex");
      });
    });
    expect(pruned).toEqual(brute);
  });
});
