import { columnPaths, columns, defineSketch, follow, latticeFor, logLerp, param, rowPaths } from "somscape";

// A net of threads learns a picture. Change anything and save: the studio follows, and the net keeps what it has learned.
// Pictures that you put in the media folder appear under Source.

// How much color counts beside position. Raise it, and the net gathers along edges.
const COLOR = 0.25;

export default defineSketch({
  title: "My piece",
  about: "A net untangles itself over a picture, and takes its colors.",

  // Each line here makes a control.
  params: {
    radius: param.number(0.9, { min: 0.5, max: 8, featured: true, help: "How stiff the net is." }),
    thread: param.number(2.5, { min: 0.2, max: 12, featured: true }),
    bead: param.number(17, { min: 0, max: 40, featured: true }),
    ground: param.color("#0b0a0e", { featured: true }),
    side: param.int(64, { min: 8, max: 160, restart: true }),
  },

  // Runs once. Each node of the map holds five numbers: x, y and a color.
  setup({ params, source, createSom }) {
    const som = createSom({ ...latticeFor(source.bounds, params.side), dimensions: 5 });
    return { som, shown: som.weights() };
  },

  // Runs 60 times a second. Heat falls from 1 to 0, so the net starts stiff and then settles into the detail.
  step({ som, shown }, { params, source, random, heat }) {
    const samples = source.samples(random, 150, { position: 1, color: COLOR });
    const radius = logLerp(params.radius, params.side / 3, heat);
    const error = som.train(samples, { mode: "online", epochs: 1, rate: 0.08, radius });
    follow(shown, som.weights(), 0.08);
    return error;
  },

  // Draws the state. `paint` draws thousands of marks at once, and `_p` is ordinary p5.
  draw(_p, { som, shown }, { params, paint, view }) {
    const points = columns(shown, 5, 0, 2);
    const color = columns(shown, 5, 2, 3, 1 / COLOR);
    const paths = [...rowPaths(som), ...columnPaths(som)];
    paint.background(params.ground);
    paint.lines({ points, color, paths, width: params.thread / view.scale, smooth: true });
    paint.dots({ points, color, size: params.bead / view.scale });
  },
});
