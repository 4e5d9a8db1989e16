// The definitions, written plainly in float64 and sharing nothing with the library. A map is its options plus
// `weights`, an array of nodes.

const sum = (values) => values.reduce((a, b) => a + b, 0);

function entropy(symbols) {
  const counts = new Map();
  for (const symbol of symbols) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
  return -sum([...counts.values()].map((n) => (n / symbols.length) * Math.log2(n / symbols.length)));
}

const METRICS = {
  euclidean: (terms) => Math.sqrt(sum(terms.map(([a, b, scale]) => scale * (a - b) ** 2))),
  manhattan: (terms) => sum(terms.map(([a, b, scale]) => scale * Math.abs(a - b))),
  chebyshev: (terms) => Math.max(...terms.map(([a, b, scale]) => scale * Math.abs(a - b))),
  cosine(terms) {
    const dot = (i, j) => sum(terms.map((term) => term[2] * term[i] * term[j]));
    if (dot(0, 0) === 0 || dot(1, 1) === 0) return dot(0, 0) === dot(1, 1) ? 0 : 1;
    return 1 - dot(0, 1) / Math.sqrt(dot(0, 0) * dot(1, 1));
  },
  informational(terms) {
    const bin = (value) => Math.min(Math.max(Math.floor(5 * value), 0), 4);
    const pairs = terms.map(([a, b]) => [bin(a), bin(b)]);
    return 2 * entropy(pairs.map(String)) - entropy(pairs.map(([x]) => x)) - entropy(pairs.map(([, y]) => y));
  },
};

export function distance({ metric = "euclidean", featureWeights }, row, node) {
  const terms = row
    .map((value, d) => [value, node[d], featureWeights?.[d] ?? 1])
    .filter(([value, , scale]) => scale > 0 && !Number.isNaN(value));
  return terms.length > 0 ? METRICS[metric](terms) : 0;
}

/** All nodes, nearest first. */
export function ranking(map, row) {
  const tieBreak = { ...map, metric: "euclidean" };
  return map.weights
    .map((node, index) => ({
      index,
      far: Math.round(distance(map, row, node) * 1e10),
      tie: map.metric === "informational" ? distance(tieBreak, row, node) : 0,
    }))
    .sort((a, b) => a.far - b.far || a.tie - b.tie || a.index - b.index)
    .map(({ index }) => index);
}

function latticeDistance({ width, height, topology, wrap }, a, b) {
  const hex = topology === "hex";
  const y = (node) => Math.floor(node / width);
  const x = (node) => (node % width) + (hex ? (y(node) % 2) / 2 : 0);
  const gap = (from, to, period) =>
    Math.min(Math.abs(from - to), wrap ? period - Math.abs(from - to) : Infinity);
  return Math.sqrt(gap(x(a), x(b), width) ** 2 + gap(y(a), y(b), height) ** 2 * (hex ? 0.75 : 1));
}

export function neighbors(map, node) {
  const all = Array.from({ length: map.width * map.height }, (_, other) => other);
  return all.filter((other) => other !== node && latticeDistance(map, node, other) < 1.5);
}

export function h(neighborhood = "gaussian", d, r) {
  if (r === 0) return Number(d === 0);
  if (neighborhood === "bubble") return Number(d <= r);
  if (neighborhood === "triangle") return Math.max(0, 1 - d / r);
  return Math.exp(-(d * d) / (2 * r * r)) * (neighborhood === "mexican-hat" ? 1 - (d * d) / (4 * r * r) : 1);
}

/** The weights after one online step won by `bmu`. */
export function step(map, row, bmu, { rate, radius, elasticity }, pins = []) {
  const gap = (node) => {
    const present = row.map((value, d) => (Number.isNaN(value) ? 0 : (map.featureWeights?.[d] ?? 1)));
    return distance({ ...map, metric: "euclidean" }, row, node) / Math.sqrt(sum(present));
  };
  const reach = elasticity
    ? (elasticity * gap(map.weights[bmu]) * Math.max(map.width, map.height)) / Math.SQRT2
    : radius;
  return map.weights.map((node, i) => {
    if (pins.includes(i)) return node;
    const pull =
      rate *
      h(map.neighborhood, latticeDistance(map, i, bmu), reach) *
      (elasticity ? Math.min(gap(node), 1) : 1);
    return node.map((w, d) => (Number.isNaN(row[d]) ? w : w + pull * (row[d] - w)));
  });
}

/** Each weight's mean after a batch epoch, and the sum of h behind it. */
export function batch(map, rows, bmus, radius) {
  return map.weights.flatMap((node, i) => {
    const pulls = bmus.map((bmu) => h(map.neighborhood, latticeDistance(map, i, bmu), radius));
    return node.map((w, d) => {
      const present = rows.map((row, k) => [row[d], pulls[k]]).filter(([value]) => !Number.isNaN(value));
      const total = sum(present.map(([, pull]) => pull));
      return { total, mean: total > 0 ? sum(present.map(([value, pull]) => value * pull)) / total : w };
    });
  });
}

/** The mean Euclidean distance between rows whose nodes share a side. */
export function neighborDistance({ width, height, wrap }, rows, nodes) {
  const grid = new Map(rows.map((row, i) => [nodes[i], row]));
  const gaps = [];
  for (const [node, row] of grid) {
    const [x, y] = [node % width, Math.floor(node / width)];
    const right = (x + 1 < width || (wrap && width > 1)) && grid.get(y * width + ((x + 1) % width));
    const below = (y + 1 < height || (wrap && height > 1)) && grid.get(((y + 1) % height) * width + x);
    for (const other of [right, below]) if (other) gaps.push(distance({}, row, other));
  }
  return sum(gaps) / gaps.length;
}
