// The work that is timed. This file runs in Node and in the browser, so the library and the photo are passed in.

/** Uniform float32 values from 0 to 1, by xorshift. */
export function noise(length, seed = 1) {
  let state = Math.imul(seed, 0x9e3779b9);
  return new Float32Array(length).map(() => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 8) / 2 ** 24;
  });
}

/** `count` rows of three, evenly spaced. */
function thin(pixels, count) {
  const stride = pixels.length / 3 / count;
  return new Float32Array(3 * count).map(
    (_, i) => pixels[3 * Math.floor(Math.floor(i / 3) * stride) + (i % 3)],
  );
}

/** Rows like embeddings: 40 clusters in 12 dimensions, bent into more by a random layer of tanh, with noise added. */
function clustered(count, dimensions) {
  const uniform = noise(4 * (count + 40 + 12) * (dimensions + 12), 7);
  let at = 0;
  const normal = () => (uniform[at++] + uniform[at++] + uniform[at++] + uniform[at++] - 2) * Math.sqrt(3);
  const centers = Float64Array.from({ length: 40 * 12 }, normal);
  const layer = Float64Array.from({ length: 12 * dimensions }, () => normal() / Math.sqrt(12));
  const [rows, point] = [new Float32Array(count * dimensions), new Float64Array(12)];
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < 12; k++) point[k] = centers[12 * (i % 40) + k] + 0.35 * normal();
    for (let d = 0; d < dimensions; d++) {
      let sum = 0;
      for (let k = 0; k < 12; k++) sum += point[k] * layer[12 * d + k];
      rows[i * dimensions + d] = Math.tanh(sum) + 0.05 * normal();
    }
  }
  return rows;
}

const RATE = [0.5, 0.01];

/**
 * Each workload makes a job: a map's options with its starting weights, the rows, and what is done with them
 * ("online", "batch", "step" or "map").
 */
export function workloads(Som, photo) {
  const job = (mode, map, data, train) => {
    const weights = map.weights ?? noise(map.width * map.height * map.dimensions, 2);
    return {
      mode,
      map: { ...map, weights },
      data,
      train,
      samples: (data.length / map.dimensions) * (train?.epochs ?? 1),
    };
  };
  const online = (map, rows, radius, epochs = 1) =>
    job("online", map, noise(rows * map.dimensions), { epochs, rate: RATE, radius });
  const ordered = (map, data, radius) => {
    const som = new Som(map);
    som.train(data, { epochs: 1, rate: RATE, radius });
    return { ...map, weights: som.weights() };
  };
  const ring = (search) => {
    const map = ordered(
      { width: 65_536, height: 1, dimensions: 2, wrap: true },
      noise(400_000, 3),
      [8192, 8],
    );
    return job("online", { ...map, search }, noise(search === "brute" ? 10_000 : 200_000), {
      epochs: 1,
      rate: 0.1,
      radius: 8,
    });
  };
  const live = (mode) => {
    const places = noise(2 * 100_000);
    const data = new Float32Array(5 * 100_000).map((_, i) => {
      const [row, d] = [Math.floor(i / 5), i % 5];
      const [x, y] = [places[2 * row], places[2 * row + 1]];
      const pixel = 1920 * Math.floor(1080 * y) + Math.floor(1920 * x);
      return d === 0 ? (x * 16) / 9 : d === 1 ? y : 0.4 * (photo[3 * pixel + d - 2] - 0.5);
    });
    const map = ordered({ width: 160, height: 90, dimensions: 5 }, data, [80, 1.3]);
    return job(mode, map, data, { epochs: 1, rate: 0.1, radius: 1.3 });
  };
  const mapping = (data) =>
    job("map", ordered({ width: 64, height: 64, dimensions: 3 }, thin(data, 100_000), [32, 1]), data);

  const wide = (dimensions, data) => {
    const map = { width: 32, height: 32, dimensions, weights: data.slice(0, 1024 * dimensions) };
    return job("batch", map, data, { epochs: 10, radius: [16, 1] });
  };

  const A = { width: 100, height: 100, dimensions: 3 };
  const likeA =
    (change, rows = 10_000) =>
    () =>
      online({ ...A, ...change }, rows, [50, 1]);
  return {
    main: {
      A: likeA({}, 20_000),
      B: () => online({ ...A, width: 256, height: 256 }, 5000, [128, 1]),
      C: () =>
        job("batch", { ...A, width: 32, height: 32 }, thin(photo, 262_144), { epochs: 10, radius: [16, 1] }),
      D: () => online({ width: 40, height: 40, dimensions: 64 }, 5000, [20, 1], 10),
      E: () => mapping(photo),
      F: () => ring("auto"),
      G64: () => wide(64, clustered(20_000, 64)),
      G512: () => wide(512, clustered(20_000, 512)),
    },
    others: {
      "F by brute force": () => ring("brute"),
      "G64 on uniform rows": () => wide(64, noise(20_000 * 64)),
      "E on random pixels": () => mapping(noise(photo.length)),
      "Live 160×90×5, radius 1.3": () => live("online"),
      "The same by single steps": () => live("step"),
      "A by single steps": () => ({ ...likeA({})(), mode: "step" }),
      "A, hex": likeA({ topology: "hex" }),
      "A, torus": likeA({ wrap: true }),
      "A, 101×97": likeA({ width: 101, height: 97 }),
      ...Object.fromEntries([
        ...[1, 2, 5, 17].map((dimensions) => [`A, ${dimensions}-D`, likeA({ dimensions })]),
        ...["manhattan", "chebyshev", "cosine", "informational"].map((metric) => [
          `A, ${metric}`,
          likeA({ metric }),
        ]),
        ...["bubble", "triangle", "mexican-hat"].map((neighborhood) => [
          `A, ${neighborhood}`,
          likeA({ neighborhood }),
        ]),
      ]),
    },
  };
}

/** Sets a job up on a new map, and returns the call to time. */
export function prepare(Som, { mode, map, data, train, samples }) {
  const som = new Som(map);
  if (mode === "map") return () => som.map(data);
  if (mode !== "step") return () => som.train(data, { ...train, mode });
  const at = (range, t) => (Array.isArray(range) ? range[0] * (range[1] / range[0]) ** (t / samples) : range);
  const steps = Array.from({ length: samples }, (_, t) => [
    data.subarray(t * map.dimensions, (t + 1) * map.dimensions),
    { rate: at(train.rate, t), radius: at(train.radius, t) },
  ]);
  return () => steps.forEach(([sample, options]) => som.step(sample, options));
}
