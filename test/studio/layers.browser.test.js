import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  expectSoon,
  giveFile,
  LAPTOP,
  openFolders,
  PHOTO,
  playsOn,
  queryOf,
  rowOf,
} from "../helpers/controls.js";
import { workshop } from "../helpers/render.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();

test("the panel adds, edits, solos, swaps and removes a layer, and undo brings it back", async () => {
  const { page, errors } = await studio.open("?piece=weave&side=16&frame.texture=0", LAPTOP);
  const shows = (wanted) => expectSoon(() => queryOf(page)).toMatchObject(wanted);
  const click = (name) => page.getByRole("button", { name, exact: true }).click();
  await playsOn(page, 1);
  // A frozen piece leaves the page time for the clicks.
  await page.keyboard.press("z");
  expect(await page.getByRole("group", { name: "Layers" }).isVisible()).toBe(false);
  await openFolders(page, "Finish");
  await page.getByLabel("Add a layer").selectOption("thread");
  await rowOf(page, "layer.2.blend").getByRole("combobox").selectOption("screen");
  await click("Floss");
  await click("Solo");
  await shows({
    "layer.2.piece": "thread",
    "layer.2.blend": "screen",
    "layer.solo": "2",
  });
  expect(await rowOf(page, "fold").count()).toBe(0);
  // A picture that is dropped on the page goes to the layer that the panel shows, if that has its own source.
  await rowOf(page, "layer.2.source").getByRole("combobox").selectOption("fractal");
  await shows({ "layer.2.source": "fractal" });
  await giveFile(page, "photo.jpg", PHOTO);
  await rowOf(page, "layer.2.source")
    .locator("option:checked", { hasText: "photo" })
    .waitFor({ state: "attached" });

  await click("Swap");
  await shows({ piece: "thread", "layer.2.piece": "weave", "layer.2.side": "16", "layer.solo": "1" });
  await click("Remove");
  await shows({ piece: "weave", side: "16" });
  await page.getByRole("group", { name: "Layers" }).waitFor({ state: "hidden" });
  await page.getByRole("button", { name: /^Undo/ }).click();
  await shows({ piece: "thread", "layer.2.piece": "weave" });
  await click("Noir");
  await shows({ "finish.saturation": "0" });
  expect(errors).toEqual([]);
});

test("a plot keeps each layer's pens apart, and a layer takes a file", async () => {
  const { render, path } = workshop();
  const layer = "--set layer.2.piece=thread --set layer.2.preset=engraving --set layer.2.nodes=500";
  await render(
    `thread --preset engraving --set nodes=500 ${layer} --set layer.2.source=red.png --at 0.2 -o a.svg`,
  );
  const labels = [...readFileSync(path("a.svg"), "utf8").matchAll(/inkscape:label="(\d+ layer \d)/g)];
  expect(labels.map(([, label]) => label)).toEqual(["1 layer 1", "2 layer 2"]);
});
