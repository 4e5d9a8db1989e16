import { test } from "vitest";
import { describeTypes, expectGenerated } from "./generated.js";

test("the library's options and calls match their declarations", async () => {
  await expectGenerated("docs/library.md", [
    "## Options",
    ...describeTypes("src/som/options.ts", "SomOptions", "StepOptions", "TrainOptions"),
    ...describeTypes("src/som/arrange/options.ts", "ArrangeOptions"),
    "## Calls",
    ...describeTypes("src/som/som.ts", "Som"),
  ]);
});
