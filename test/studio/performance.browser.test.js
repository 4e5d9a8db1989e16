import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { relayOsc } from "../../src/inputs/osc/node/relay.ts";
import { eventsIn, openTake, replay } from "../helpers/takes.js";
import { PHOTO, queryOf, showsFile } from "../helpers/controls.js";
import {
  fakeDevices,
  fakeMidi,
  inputSays,
  mapping,
  oscSender,
  sendMidi,
  setInputs,
} from "../helpers/inputs.js";
import {
  buttonOf,
  ON_STAGE,
  openOutput,
  openPerform,
  playsFor,
  press,
  saveTake,
} from "../helpers/perform.js";
import { workshop } from "../helpers/render.js";
import { useStudio } from "../helpers/studio.js";

const folder = mkdtempSync(join(tmpdir(), "somscape-test-"));
afterAll(() => rmSync(folder, { recursive: true }));
const studio = useStudio({ args: fakeDevices(folder) });

test("a set played with MIDI, OSC, a microphone and a camera, through a reload of the controls, replays to every hash", async () => {
  const { port } = await relayOsc(studio.served, { port: 0, complain() {} });
  const osc = oscSender(port);
  const { page, context, errors } = await studio.open(
    "?piece=drape&side=24&frame.texture=0&source=fractal&fractal.detail=240",
    ON_STAGE,
  );
  const shows = (settings) => expect.poll(() => queryOf(page), { timeout: 120_000 }).toMatchObject(settings);
  await context.addInitScript(fakeMidi);
  await openPerform(page, "Cues", "Bin", "Takes");
  await press(page, "Store this look");
  await page
    .locator(".bin input")
    .setInputFiles({ name: "photo.jpg", mimeType: "image/jpeg", buffer: PHOTO });
  await buttonOf(page, "photo.jpg").waitFor();
  const output = await openOutput(page);
  const mappings = [mapping(21, "heat.level"), mapping(36, "cue=1", { kind: "note" })];
  await setInputs(page, { midi: true, mappings, sound: "default" });
  await inputSays(output, "osc", /Listening/);
  await press(page, "Record a take");
  await buttonOf(page, "Stop the take").waitFor();

  await sendMidi(output, [0xb0, 21, 40], [0xb0, 21, 127]);
  await shows({ "heat.level": "1" });
  await osc.bundle([
    ["/somscape/piece", "weave"],
    ["/somscape/param/side", 16],
    ["/somscape/param/source", "fractal"],
    ["/somscape/crossfade", 1],
  ]);
  await osc.send("/somscape/param/sound.1.target", "fold");
  await osc.send("/somscape/param/lfo.1.target", "radius");
  await shows({ piece: "weave" });
  await playsFor(page, 1);
  await page.keyboard.press("k");
  await showsFile(page, "photo.jpg");

  await Promise.all([page.reload(), osc.send("/somscape/param/source", "live")]);
  await shows({ piece: "weave", source: "live" });
  await inputSays(page, "camera", /visitor/);
  await playsFor(page, 2);
  await sendMidi(output, [0x90, 36, 100], [0x80, 36, 0]);
  await shows({ piece: "drape" });
  await playsFor(page, 1);
  const bytes = await saveTake(page);
  expect([await page.locator(".problem").allTextContents(), errors]).toEqual([[], []]);
  await context.close();

  const take = await openTake(bytes);
  const [looks, hashes, events] = [new Set(), new Map(), await eventsIn(take)];
  await replay(take, sketches, (composition) => {
    const { piece, values } = composition.run;
    looks.add(`${piece} on ${take.library.get(values.source)?.name ?? values.source}`);
    if (composition.tick % 60 === 0) hashes.set(composition.tick, composition.hash());
  });
  const valuesOf = (wanted) => events.filter(({ key }) => key === wanted).map(({ value }) => value);
  expect([...looks]).toEqual(["drape on fractal", "weave on fractal", "weave on photo.jpg", "weave on live"]);
  expect(valuesOf("heat.level")).toEqual([1]);
  expect(Math.max(...valuesOf("sound.low"))).toBeGreaterThan(0.3);
  expect(new Set(valuesOf("frame").map(String)).size).toBeGreaterThan(1);
  expect(take.hashes.size).toBeGreaterThanOrEqual(4);
  expect(hashes).toEqual(take.hashes);

  // The command checks each hash too, in a browser, and would fail at the first that differs.
  const { path, render } = workshop();
  writeFileSync(path("set.take"), bytes);
  await render("set.take --size 96x54 --fps 2 -o frames/%d.png");
  expect(readdirSync(path("frames"))).toHaveLength(Math.round((take.end - take.start) / 30));
});
