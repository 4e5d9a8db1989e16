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

const [COLUMNS, ROWS] = [112, 50];
// A fin has three vertices at each node, this far below the crest.
const DROPS = [0, 3, 30];
let som, shown, fins;

function setup() {
  createCanvas(960, 540, WEBGL);
  noStroke();
  // Each node holds x, y, a height, and a color that it is not matched by. The map starts as a crumpled sheet.
  const weights = Array.from({ length: COLUMNS * ROWS }, (_, node) => {
    const [u, v] = [(node % COLUMNS) / COLUMNS - 0.5, floor(node / COLUMNS) / ROWS - 0.5];
    const [x, y, z] = [0, 9, 18].map((axis) => 300 * (noise(2 * u + 1, 2 * v + 1, axis) - 0.5));
    return [width / 2 + 260 * u + x, height / 2 + 120 * v + y, 130 + z, 255, 190, 120];
  }).flat();
  const featureWeights = [1, 1, 0.1, 0, 0, 0];
  som = new somscape.Som({ width: COLUMNS, height: ROWS, dimensions: 6, weights, featureWeights });
  shown = som.weights();

  fins = new p5.Geometry();
  for (let i = 0; i < 3 * som.size; i++) {
    fins.vertices.push(createVector(0, 0, 0));
    fins.vertexColors.push(0, 0, 0, 1);
    if (i % 3 < 2 && floor(i / 3) % COLUMNS > 0) fins.faces.push([i, i + 1, i - 3], [i + 1, i - 2, i - 3]);
  }
  // The nearest fins come first, which spares drawing what they hide.
  fins.faces.reverse();
}

function draw() {
  const relief = somscape.control("relief", 150, { min: 0, max: 300, help: "How tall the peaks stand." });
  const glow = somscape.control("glow", 0.5, { min: 0, max: 1, help: "How much light runs down the fins." });
  const tilt = somscape.control("tilt", 42, { min: 5, max: 80, help: "How high the eye is, in degrees." });
  const { heat } = somscape;

  for (let i = 0; i < 260 / pow(300, heat); i++) {
    const [x, y, ...color] = somscape.sample();
    som.step([x, y, 200 * somscape.heightAt(x, y), ...color], { rate: 0.03, radius: 1.15 * pow(18, heat) });
  }
  som.weights().forEach((target, i) => (shown[i] += 0.05 * (target - shown[i])));

  const lights = [1.9 / 255, glow / 255, 0];
  const { vertices, vertexColors } = fins;
  for (let i = 0; i < vertices.length; i++) {
    const [at, step] = [2 * (i - (i % 3)), i % 3];
    vertices[i].x = shown[at] - 480;
    vertices[i].y = 60 - (relief * shown[at + 2]) / 200 + DROPS[step];
    vertices[i].z = shown[at + 1] - 270;
    const light = lights[step] * constrain((470 - Math.abs(vertices[i].x)) / 170, 0, 1);
    for (let k = 0; k < 3; k++) vertexColors[4 * i + k] = light * (shown[at + 3 + k] + 12);
  }
  Object.assign(fins.dirtyFlags, { vertices: true, vertexColors: true });

  background(0);
  translate(0, -34, 60);
  rotateX(-radians(tilt));
  rotateY(0.3 * sin(millis() / 7000));
  model(fins);
}
