import { createView } from "../../src/sketch/view.ts";

/** What a run draws now: the marks of each call to `paint`, by the call's name. */
export function paintedBy(run, cycle) {
  const { sketch, state, values, source, heat, time, stage, library } = run.moment();
  const painted = { lines: [], dots: [], field: [], mesh: [], lattice: [], pictures: [] };
  const calls = Object.entries(painted).map(([name, marks]) => [name, (mark) => marks.push(mark)]);
  const paint = { background() {}, ...Object.fromEntries(calls) };
  const view = createView(16 / 9, stage, values);
  cycle ??= (seconds) => (time / seconds) % 1;
  sketch.draw(null, state, { params: values, source, heat, time, view, paint, cycle, library });
  return painted;
}
