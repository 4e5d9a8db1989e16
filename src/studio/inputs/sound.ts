import type { FolderApi } from "tweakpane";
import { param } from "../../sketch/params/param.ts";
import { SOUND_ROUTES } from "../../composition/modulators/sound.ts";
import { FEATURES, GAINS } from "../../composition/sound/analyzer.ts";
import { clamp } from "../../math/scalar.ts";
import { addSlots } from "../animate/slots.ts";
import { button, element } from "../dom.ts";
import type { Kit } from "./kit.ts";
import { devicePicker, row } from "./menus.ts";
import { labelOf } from "../panel/field.ts";
import { addToFolder } from "../panel/folder.ts";

/** The meter's range, in decibels under clipping. */
const RANGE = 60;

/** The input's peak, over a bar for each feature. */
function createMeter(kit: Kit): HTMLElement {
  const peak = element("div", {
    class: "peak",
    role: "meter",
    "aria-label": "Sound level",
    "aria-valuemax": "1",
  });
  const bars = FEATURES.map((name) => element("span", {}, labelOf(name)));
  const meter = row("Meter", element("div", { class: "levels" }, peak, ...bars));
  kit.hear("meter", (note) => {
    const share = clamp(1 + (20 * Math.log10(note.peak)) / RANGE);
    peak.ariaValueNow = share.toFixed(2);
    peak.style.setProperty("--level", String(share));
    peak.classList.toggle("clips", note.peak >= 1);
    bars.forEach((bar, i) => bar.style.setProperty("--level", String(note.features[i] / 255)));
  });
  return meter;
}

/** Where the sound comes from, and what it moves. */
export function fillSound(folder: FolderApi, kit: Kit): void {
  const { inputs } = kit;
  const first = [["off", "Off"] as const, ["default", "Default input"] as const];
  addToFolder(folder, devicePicker(kit, "sound", first));
  const play = button(
    () => {
      const starts = inputs.values.soundBegan === 0;
      inputs.set({ soundBegan: starts ? Date.now() : 0 });
      if (starts) kit.set({ "timeline.seek": 0, "timeline.playing": true, beat: 0 });
    },
    { class: "worded wide", title: "The timeline and the beat start with it, as they do in a render." },
  );
  addToFolder(folder, element("div", { class: "stack" }, play));
  const meter = createMeter(kit);
  addToFolder(folder, meter);
  inputs.watch(() => {
    play.parentElement!.hidden = inputs.values.sound !== "file";
    play.textContent = inputs.values.soundBegan ? "Stop" : "Play from the top";
    meter.hidden = inputs.values.sound === "off";
  });
  const help = "Decibels. Raise it until the bars answer to the music, and not to the hush.";
  kit.rigField(folder, "gain", param.int(0, { ...GAINS, when: ({ sound }) => sound !== "off", help }));
  kit.statusLine(folder, "sound");
  addSlots(folder, kit, SOUND_ROUTES, "Let sound move…");
}
