// A net of beads learns a picture. This is an ordinary p5 sketch: change anything, or paste your own, and save.

const [COLUMNS, ROWS] = [50, 28];
let som;

function setup() {
  createCanvas(960, 540);
  noStroke();
  // Each node of the map holds five numbers: x, y, red, green and blue. They all start as one knot.
  const weights = Array.from({ length: COLUMNS * ROWS }, () => [width / 2, height / 2, 250, 230, 200]);
  const featureWeights = [1, 1, 0.1, 0.1, 0.1];
  som = new somscape.Som({
    width: COLUMNS,
    height: ROWS,
    dimensions: 5,
    weights: weights.flat(),
    featureWeights,
  });
}

function draw() {
  // Each of these lines makes a control.
  const size = somscape.control("size", 1, { min: 0.1, max: 2 });
  const trails = somscape.control("trails", 0.8, { min: 0, max: 1 });

  // Heat falls from 1 to 0: the net starts stiff and slow, and then settles into the detail.
  const radius = 0.9 * pow(22, somscape.heat);
  const count = 150 / pow(100, somscape.heat);
  for (let i = 0; i < count; i++) som.step(somscape.sample(), { rate: 0.04, radius });

  background(11, 10, 14, 255 * (1 - trails));
  const weights = som.weights();
  for (let node = 0; node < som.size; node++) {
    const [x, y, red, green, blue] = weights.slice(5 * node, 5 * node + 5);
    fill(red, green, blue);
    circle(x, y, size * lerp(7 + max(red, green, blue) / 18, 2, somscape.heat));
  }
}
