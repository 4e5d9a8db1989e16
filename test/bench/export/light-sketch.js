import { cos, defineSketch, sin, toHex } from "../../../src/index.ts";

/** Fine colored lines that cost little to draw, so that the export itself is what gets measured. */
export default defineSketch({
  title: "Light",
  params: {},
  usesSource: false,
  setup: () => ({}),
  step() {},
  draw(p, _state, { paint, view, time }) {
    paint.background("#0b0a0e");
    p.strokeWeight(0.9);
    for (let i = 0; i < 300; i++) {
      const angle = i / 47 + time / 5;
      p.stroke(toHex([0.75, 0.13 * cos(i / 20), 0.13 * sin(i / 20)]));
      p.line(
        (view.width * (1 + cos(angle))) / 2,
        500 + 480 * sin(2 * angle),
        (view.width * (1 + cos(3 * angle + time / 3))) / 2,
        500 + 480 * sin(5 * angle),
      );
    }
  },
});
