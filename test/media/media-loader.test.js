import { expect, test } from "vitest";
import { paintPicture, withOriginal } from "../helpers/library.js";
import { createLoader } from "../helpers/player.js";
import { sketches } from "../helpers/sketches.js";

test("a photo that is dropped again gains its full-size copy, and an older scene does not take that away", async () => {
  const loader = createLoader(sketches);
  const plain = paintPicture("photo", 4, 4, () => [9, 9, 9]);
  const sharp = withOriginal(plain);
  loader.library.set("photo", plain);
  await loader.tryOut([sharp], async () => {});
  expect(loader.library.get("photo")).toBe(sharp);
  await loader.add([plain]);
  expect(loader.library.get("photo")).toBe(sharp);
});
