import { expect, test } from "vitest";
import { expectSoon, PHOTO, queryOf, showsFile } from "../helpers/controls.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();
const PHONE = { viewport: { width: 300, height: 560 }, hasTouch: true, isMobile: true };

test("on a phone the first piece fills the screen, and the offered photo comes along past a piece with no source", async () => {
  const { page, errors } = await studio.open("", PHONE);
  const query = () => queryOf(page);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Choose one" }).tap(),
  ]);
  await page.keyboard.press("Space");
  await chooser.setFiles({ name: "mine.jpg", mimeType: "image/jpeg", buffer: PHOTO });
  await showsFile(page, "mine.jpg");
  await expectSoon(query).toEqual({ piece: "weave", source: expect.any(String), "frame.fit": "fill" });
  const before = await query();

  await page.keyboard.press("[");
  await expectSoon(query).toEqual({ piece: "table" });
  await page.keyboard.press("]");
  await expectSoon(query).toEqual(before);
  await page.keyboard.press("m");
  await expectSoon(query).toEqual({ ...before, "frame.fit": "fit" });
  expect(errors).toEqual([]);
});
