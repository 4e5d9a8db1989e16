import { globalParams } from "../../composition/globals.ts";
import { readTracks } from "../../composition/modulators/keyframes.ts";
import { LFOS } from "../../composition/modulators/lfo.ts";
import { SOUND_ROUTES } from "../../composition/modulators/sound.ts";
import { button, element } from "../dom.ts";
import type { Kit } from "../inputs/kit.ts";
import { addToFolder } from "../panel/folder.ts";
import { Strip } from "../timeline/strip.ts";
import { addSlots } from "./slots.ts";
import { Tapper } from "./tap.ts";

/** What the keyboard can ask of the Animate section. */
export type AnimateActions = Record<"tap" | "timeline" | "keyframe", () => void>;

/** Puts a dot by each modulated control, since its slider shows only the value that the artist set. */
function markDriven(kit: Kit): void {
  let hasSound = false;
  const mark = (): void => {
    if (!kit.state) return;
    const { globals } = kit.state;
    const slots = hasSound ? [...LFOS, ...SOUND_ROUTES] : LFOS;
    const keys = [
      ...slots.map((slot) => globals[`${slot}.target`]),
      ...Object.keys(readTracks(globals["timeline.keys"])),
    ];
    for (const row of document.querySelectorAll<HTMLElement>(".panel [data-key]"))
      row.classList.toggle("driven", keys.includes(row.dataset.key!));
  };
  kit.watch(mark);
  kit.hear("status", ({ status }) => {
    hasSound = status.sound?.startsWith("Off:") === false;
    mark();
  });
}

/** The tempo, the LFOs and the way to the timeline. */
export function addAnimateSection(parent: HTMLElement, kit: Kit): AnimateActions {
  const { link } = kit.options;
  const [section, say] = kit.section(parent, "animate");
  const tapper = new Tapper();
  let beat = 0;
  link.listen((report) => report.type === "progress" && (beat = report.beat));
  const tap = (): void => link.send({ type: "set", values: tapper.tap(performance.now(), beat), live: true });
  const toggle = button(() => strip.toggle(), { title: "Timeline (L)", "aria-pressed": "false" }, "Timeline");
  const strip = new Strip(kit, (shown) => (toggle.ariaPressed = String(shown)));

  kit.deskField(section, "tempo", globalParams.tempo);
  addToFolder(
    section,
    element("div", { class: "switches" }, button(tap, { title: "Tap tempo (T)" }, "Tap"), toggle),
  );
  kit.folder(section, "LFO", (folder) => addSlots(folder, kit, LFOS, "Add an LFO to…"));
  kit.watch(({ globals }) => {
    const lfos = LFOS.filter((slot) => globals[`${slot}.target`]).length;
    const timeline = globals["timeline.playing"] ? "timeline" : "timeline paused";
    say([lfos > 0 && `${lfos} LFO${lfos > 1 ? "s" : ""}`, globals["timeline.keys"] !== "" && timeline]);
  });
  markDriven(kit);
  return { tap, timeline: () => strip.toggle(), keyframe: () => strip.addKeyframe() };
}
