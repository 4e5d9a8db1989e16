import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { createActions } from "../../src/studio/controls/actions.ts";

test("no two actions share a key", () => {
  const keys = Object.values(createActions({ send() {}, listen() {} }, sketches, {})).flatMap(
    (action) => action.keys,
  );
  expect(keys.length).toBeGreaterThan(30);
  expect(keys.filter((key, i) => keys.indexOf(key) !== i)).toEqual([]);
});
