import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { relayOsc } from "../../src/cli/osc/relay.ts";
import { expectSoon, queryOf } from "./helpers/controls.js";
import { fakeDevices, fakeMidi, inputSays, mapping, oscSender, sendMidi, setRig } from "./helpers/inputs.js";
import { useStudio } from "./helpers/studio.js";

const LIGHT = "?piece=weave&side=16";
const folder = mkdtempSync(join(tmpdir(), "somscape-test-"));
afterAll(() => rmSync(folder, { recursive: true }));
const studio = useStudio({ args: fakeDevices(folder) });
let port;
beforeAll(async () => ({ port } = await relayOsc(studio.served, { port: 0, complain() {} })));

const shows = (page, key) => expectSoon(async () => (await queryOf(page))[key]);

test("a knob, an OSC packet, a microphone and a camera all reach the studio", async () => {
  const { page, errors } = await studio.open(LIGHT, {
    init: fakeMidi,
    viewport: { width: 320, height: 200 },
  });
  await page.locator(".dock").waitFor();
  await setRig(page, { midi: true, mappings: [mapping(21, "heat.level")], sound: "default" });
  await sendMidi(page, [0xb0, 21, 127]);
  await shows(page, "heat.level").toBe("1");
  await inputSays(page, "osc", /Listening/);
  await oscSender(port).send("/somscape/param/source", "live");
  await shows(page, "source").toBe("live");
  await inputSays(page, "camera", /visitor/);
  await page.evaluate(
    () =>
      new Promise((r) => {
        const b = new BroadcastChannel("somscape-inputs");
        b.onmessage = ({ data }) => data.heard?.[4] && data.heard[1] > 200 && r();
      }),
  );
  expect(errors).toEqual([]);
});
