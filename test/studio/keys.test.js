import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { createActions } from "../../src/studio/controls/actions.ts";

test("no two actions share a key", () => {
  // A piece that takes the arrow keys has them in place of the fractal.
  const { pan: _pan, ...actions } = createActions({ send() {}, listen() {} }, sketches, {});
  const keys = Object.values(actions).flatMap((action) => action.keys);
  expect(keys.length).toBeGreaterThan(30);
  expect(keys.filter((key, i) => keys.indexOf(key) !== i)).toEqual([]);
});

test("[ and ] reach a sketch that was added after the studio started", () => {
  const [own, sent] = [new Map(sketches), []];
  const { neighbor } = createActions({ send: ({ values }) => sent.push(values), listen() {} }, own, {});
  own.set("mine", sketches.get("weave"));
  neighbor.run({ piece: [...sketches.keys()].at(-1), values: {} }, 1);
  expect(sent).toEqual([{ piece: "mine" }]);
});
