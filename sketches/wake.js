// Sparks run along the rows of a map, and leave trails. As the map unfolds, their wakes comb out the picture.

somscape.piece({
  about: "Sparks ride a map as it unfolds, and their trails comb out the picture. It is a plain p5 sketch.",
  defaults: { "heat.cooling": 14, "source.auto": 1, "frame.fit": "auto" },
  presets: {
    comb: {},
    silk: { width: 0.45, speed: 9, eddies: 0.4, memory: 5 },
    embers: { width: 2.4, speed: 1.4, eddies: 2, memory: 1.2 },
  },
});

const [COLUMNS, ROWS, SPARKS] = [56, 32, 700];
let som, shown, sparks;

function setup() {
  createCanvas(960, 540);
  background(0);
  // Each node holds x, y, red, green and blue. The map starts as a small, smooth knot.
  const weights = Array.from({ length: COLUMNS * ROWS }, (_, node) => {
    const [u, v] = [(node % COLUMNS) / COLUMNS, node / COLUMNS / ROWS];
    const swirl = p5.Vector.fromAngle(TAU * u + 4 * noise(2 * u, 2 * v), 10 + 70 * v);
    return [width / 2 + swirl.x, height / 2 + swirl.y, 0, 0, 0];
  });
  som = new somscape.Som({ width: COLUMNS, height: ROWS, dimensions: 5, weights: weights.flat() });
  shown = som.weights();
  sparks = Array.from({ length: SPARKS }, () => ({ age: 1 }));
}

// The x and y at any place on the lattice, blended from the nine nearest nodes so that paths have no corners.
// Each row's end leads on to its start.
function weightsAt(u, v) {
  const blend = [0, 0];
  const shares = (t) => [sq(0.5 - t) / 2, 0.75 - sq(t), sq(0.5 + t) / 2];
  const [column, row] = [Math.round(u), Math.round(v)];
  const [across, down] = [shares(u - column), shares(v - row)];
  for (let i = 0; i < 9; i++) {
    const [x, y] = [i % 3, floor(i / 3)];
    const node = ((column + x + COLUMNS - 1) % COLUMNS) + COLUMNS * constrain(row + y - 1, 0, ROWS - 1);
    for (let k = 0; k < 2; k++) blend[k] += across[x] * down[y] * shown[5 * node + k];
  }
  return blend;
}

function draw() {
  const weight = somscape.control("width", 1.3, { min: 0.2, max: 5, help: "How wide a trail is." });
  const speed = somscape.control("speed", 3, { min: 0.5, max: 12, help: "How fast the sparks run." });
  const eddies = somscape.control("eddies", 1, { min: 0, max: 3, help: "How far colors bend the flow." });
  const memory = somscape.control("memory", 8, { min: 0.5, max: 30, help: "Seconds that a trail lasts." });
  const { heat } = somscape;

  for (let i = 0; i < 140 / pow(250, heat); i++) {
    const [x, y, ...color] = somscape.sample();
    const row = [1.06 * x - 29, 1.08 * y - 22, ...color.map((level) => 0.42 * eddies * level)];
    som.step(row, { rate: 0.03, radius: 1.1 * pow(8, heat) });
  }
  som.weights().forEach((target, i) => (shown[i] += 0.03 * (target - shown[i])));

  // Taking away whole levels fades to a clean black, where a see-through background would leave gray ghosts.
  const fade = 255 / 60 / lerp(memory, 1, sqrt(heat));
  blendMode(DIFFERENCE);
  if (floor(fade * frameCount) > floor(fade * (frameCount - 1))) background(ceil(fade));
  blendMode(BLEND);

  for (const spark of sparks) {
    if (spark.age >= 1) Object.assign(spark, { u: random(COLUMNS), v: random(-1, ROWS), age: 0, x: null });
    spark.pace ??= random(0.5, 1.5);
    spark.age += spark.pace / 30;
    spark.u += (speed * spark.pace * (1 + 2 * heat)) / 17;
    const [x, y] = weightsAt(spark.u, spark.v);
    stroke(somscape.colorAt(x, y).map((level) => 1.1 * level + 14 + 50 * heat));
    strokeWeight(weight * (1 - 0.6 * heat) * (0.2 + sin(PI * spark.age)));
    if (spark.x !== null) line(spark.x, spark.y, x, y);
    [spark.x, spark.y] = [x, y];
  }
}
