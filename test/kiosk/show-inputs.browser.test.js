import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeMappings } from "../../src/formats/mappings.ts";
import { temporaryFolder } from "../helpers/command.js";
import { fakeDevices, mapping, oscSender } from "../helpers/inputs.js";
import { RunningShow } from "../helpers/show.js";

test("a show hears the devices that it was given, and may have no others", async () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "knobs.json"), writeMappings([mapping(7, "master")]));
  // Only the command's own permissions may let the page have them.
  const devices = fakeDevices(cwd).filter((flag) => flag.includes("fake") && !flag.includes("fake-ui"));
  const start = async (flags) => {
    const args = ["weave", "--set", "side=16", ...flags, ...devices.map((flag) => `--browser-flag=${flag}`)];
    const started = await RunningShow.start(args, { cwd, size: "160,100" });
    onTestFinished(() => started.stop());
    return started;
  };
  const permissions = () =>
    Promise.all(
      ["microphone", "camera", "midi"].map(
        async (name) => (await navigator.permissions.query({ name })).state,
      ),
    );

  let show = await start(
    "--source live --camera default --sound default --midi knobs.json --osc 0".split(" "),
  );
  const { inputs } = await show.until(({ inputs }) => inputs.sound && inputs.camera && inputs.osc);
  expect([inputs.sound, inputs.camera]).toEqual([
    expect.stringMatching(/^Using/),
    expect.stringMatching(/^Using/),
  ]);
  expect(await show.evaluate(permissions)).toEqual(["granted", "granted", "granted"]);
  await show.until(() => show.evaluate(() => somscape.player.composition.globals["sound.low"] > 0));
  await show.until(() =>
    show.evaluate(() => somscape.player.composition.moment().source.layers[0].raster.width >= 320),
  );
  await oscSender(Number(/port (\d+)/.exec(inputs.osc)[1])).send("/somscape/param/fold", 0.75);
  await show.until(() => show.evaluate(() => somscape.player.run.values.fold === 0.75));
  await show.evaluate(() => somscape.player.composition.set({ blackout: true }));
  await show.evaluate(() => somscape.onMessage({ type: "checkpoint", checkpoint: somscape.save() }));
  expect(await show.evaluate(() => Object.keys(somscape.save()))).toEqual(["place", "identity", "settings"]);
  await show.playing();
  await show.stop();

  show = await start(["--source", "live", "--camera", "Periscope"]);
  const { state, inputs: lacking } = await show.until(({ inputs, frames }) => inputs.camera && frames > 0);
  expect([state, lacking]).toEqual([
    "playing",
    { camera: expect.stringMatching(/not plugged in. These are: \S/) },
  ]);
  expect(show.log).toMatch(/Resumed weave/);
  expect(await show.evaluate(() => somscape.player.run.values.fold)).toBe(0.75);
  expect(show.log).toMatch(/FAULT The camera is off/);
  expect(await show.evaluate(() => somscape.player.composition.globals)).toMatchObject({
    blackout: true,
    "sound.low": 0,
  });
  expect((await show.evaluate(permissions)).map((each) => each === "granted")).toEqual([false, true, false]);
  await show.stop();
});
