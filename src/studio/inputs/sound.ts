import type { FolderApi } from "tweakpane";
import { param, type Values } from "../../sketch/params/param.ts";
import { SOUND_ROUTES } from "../../composition/modulators/sound.ts";
import { FEATURES, GAINS } from "../../composition/sound/analyzer.ts";
import { clamp } from "../../math/scalar.ts";
import { addSlots } from "../animate/slots.ts";
import { button, element } from "../dom.ts";
import type { SectionContext } from "./context.ts";
import { devicePicker, row } from "./menus.ts";
import { labelOf } from "../../sketch/params/label.ts";
import { addToFolder } from "../panel/folder.ts";

/** The meter's range, in decibels under clipping. */
const RANGE = 60;

/** The input's peak, over a bar for each feature. */
function createMeter(context: SectionContext): HTMLElement {
  const peak = element("div", {
    class: "peak",
    role: "meter",
    "aria-label": "Sound level",
    "aria-valuemax": "1",
  });
  const bars = FEATURES.map((name) => element("span", {}, labelOf(name)));
  const meter = row("Meter", element("div", { class: "levels" }, peak, ...bars));
  context.on("meter", (message) => {
    const share = clamp(1 + (20 * Math.log10(message.peak)) / RANGE);
    peak.ariaValueNow = share.toFixed(2);
    peak.style.setProperty("--level", String(share));
    peak.classList.toggle("clips", message.peak >= 1);
    bars.forEach((bar, i) => bar.style.setProperty("--level", String(message.features[i] / 255)));
  });
  return meter;
}

/** Where the sound comes from, and what it moves. */
export function fillSound(folder: FolderApi, context: SectionContext): void {
  const { inputs } = context;
  const first = [["off", "Off"] as const, ["default", "Default input"] as const];
  addToFolder(folder, devicePicker(context, "sound", first));
  const play = button(
    () => {
      const starts = inputs.values.soundBegan === 0;
      inputs.set({ soundBegan: starts ? Date.now() : 0 });
      if (starts) context.set({ "timeline.seek": 0, "timeline.playing": true, beat: 0 });
    },
    { class: "worded wide", title: "The timeline and the beat start with it, as they do in a render." },
  );
  addToFolder(folder, element("div", { class: "stack" }, play));
  const meter = createMeter(context);
  addToFolder(folder, meter);
  inputs.watch(() => {
    play.parentElement!.hidden = inputs.values.sound !== "file";
    play.textContent = inputs.values.soundBegan ? "Stop" : "Play from the top";
    meter.hidden = inputs.values.sound === "off";
  });
  const when = ({ sound }: Values): boolean => sound !== "off";
  const help = "Decibels. Raise it until the bars move with the music, and stay low in silence.";
  context.inputField(folder, "gain", param.int(0, { ...GAINS, when, help }));
  const beatHelp = "Takes the tempo and the beat from the music, for LFOs and cues.";
  context.inputField(folder, "followBeat", param.boolean(false, { when, help: beatHelp }));
  context.statusLine(folder, "sound");
  addSlots(folder, context, SOUND_ROUTES, "Let sound move…");
}
