import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();

test("the shaper is fetched only once text is used, and a WOFF2 font then sets Hebrew", async () => {
  const { page, errors, foreign } = await studio.open("?piece=weave&text.words=שלום");
  const shapers = () =>
    page.evaluate(
      () => performance.getEntriesByType("resource").filter(({ name }) => name.includes("harfbuzz")).length,
    );
  const shows = (name) =>
    page.locator("option:checked", { hasText: name }).first().waitFor({ state: "attached" });
  await shows("panda");
  expect(await shapers()).toBe(0);

  await page.locator("[data-key=source] select").selectOption({ label: "text" }, { force: true });
  await page.getByText('The font "spartan.otf" has no ש ל ו ם').waitFor();
  expect(await shapers()).toBe(1);
  const font = fileURLToPath(new URL("../fixtures/fonts/scripts.woff2", import.meta.url));
  await page.locator("body > input[type=file]").first().setInputFiles(font);
  await shows("scripts.woff2");
  expect(await page.getByText('"scripts.woff2" has no').count()).toBe(0);
  expect([...errors, ...foreign]).toEqual([]);
});
