// Each row of a map is a fin with a glowing crest. The rows comb themselves over the heights of a fractal.

somscape.piece({
  about: "Glowing fins comb themselves over the fractal's heights. It is a plain p5 sketch, in WEBGL.",
  defaults: { source: "fractal", "heat.cooling": 14, "frame.fit": "auto" },
  presets: {
    caldera: {},
    pulsar: { relief: 90, glow: 0.05, tilt: 48, "fractal.palette": "glacier" },
    range: { relief: 210, tilt: 18, "fractal.kind": "terrain", "fractal.palette": "orchid" },
  },
});

const [COLUMNS, ROWS] = [150, 64];
// A fin has four vertices under each node: how far each is below the crest, and how much light it has.
const DROPS = [0, 1.4, 1.6, 46];
let som, shown, fins;

function setup() {
  createCanvas(960, 540, WEBGL);
  noStroke();
  // Each node holds x, y, a height, and a color that it learns but is not matched by. It starts as a crumpled ball.
  const weights = Array.from({ length: COLUMNS * ROWS }, (_, node) => {
    const crumple = (axis) => noise((node % COLUMNS) / 50, floor(node / COLUMNS) / 30, 9 * axis) - 0.5;
    return [
      width / 2 + 500 * crumple(1),
      height / 2 + 500 * crumple(2),
      130 + 500 * crumple(3),
      255,
      190,
      120,
    ];
  });
  const featureWeights = [1, 1, 0.3, 0, 0, 0];
  som = new somscape.Som({
    width: COLUMNS,
    height: ROWS,
    dimensions: 6,
    weights: weights.flat(),
    featureWeights,
  });
  shown = som.weights();

  fins = new p5.Geometry();
  for (let i = 0; i < 4 * som.size; i++) {
    fins.vertices.push(createVector(0, 0, 0));
    fins.vertexColors.push(0, 0, 0, 1);
    if (i % 4 < 3 && floor(i / 4) % COLUMNS > 0) fins.faces.push([i, i + 1, i - 4], [i + 1, i - 3, i - 4]);
  }
}

function draw() {
  const relief = somscape.control("relief", 150, { min: 0, max: 300, help: "How tall the peaks stand." });
  const glow = somscape.control("glow", 0.5, { min: 0, max: 1, help: "How much light runs down the fins." });
  const tilt = somscape.control("tilt", 34, { min: 5, max: 80, help: "How high the eye is, in degrees." });
  const { heat } = somscape;

  for (let i = 0; i < 500 / pow(800, heat); i++) {
    const [x, y, ...color] = somscape.sample();
    som.step([x, y, 200 * somscape.heightAt(x, y), ...color], { rate: 0.06, radius: 0.9 * pow(26, heat) });
  }
  som.weights().forEach((target, i) => (shown[i] += 0.05 * (target - shown[i])));

  const lights = [1.5, 1.5, glow, 0];
  for (let node = 0; node < som.size; node++) {
    const [x, y, z] = [shown[6 * node] - width / 2, shown[6 * node + 1] - height / 2, shown[6 * node + 2]];
    for (let i = 4 * node, step = 0; step < 4; i++, step++) {
      const vertex = fins.vertices[i];
      [vertex.x, vertex.y, vertex.z] = [x, 60 - (relief * z) / 200 + DROPS[step], y];
      for (let k = 0; k < 3; k++)
        fins.vertexColors[4 * i + k] = (lights[step] * (shown[6 * node + 3 + k] + 8)) / 255;
    }
  }
  Object.assign(fins.dirtyFlags, { vertices: true, vertexColors: true });

  background(0);
  translate(0, -20, 130);
  rotateX(-radians(tilt));
  rotateY(0.45 * sin(millis() / 7000));
  model(fins);
}
