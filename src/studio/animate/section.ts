import { globalParams } from "../../composition/globals.ts";
import { readTracks } from "../../composition/modulators/keyframes.ts";
import { LFOS } from "../../composition/modulators/lfo.ts";
import { SOUND_ROUTES } from "../../composition/modulators/sound.ts";
import { button, element } from "../dom.ts";
import type { SectionContext } from "../inputs/context.ts";
import { addToFolder } from "../panel/folder.ts";
import { Strip } from "../timeline/strip.ts";
import { addSlots } from "./slots.ts";

/** What the keyboard can ask of the Animate section. */
export type AnimateActions = Record<"timeline" | "keyframe", () => void>;

/** Puts a dot by each modulated control, since its slider shows only the value that the artist set. */
function markDriven(context: SectionContext): void {
  let hasSound = false;
  const mark = (): void => {
    if (!context.state) return;
    const { globals } = context.state;
    const slots = hasSound ? [...LFOS, ...SOUND_ROUTES] : LFOS;
    const keys = [
      ...slots.map((slot) => globals[`${slot}.target`]),
      ...Object.keys(readTracks(globals["timeline.keys"])),
    ];
    for (const row of document.querySelectorAll<HTMLElement>(".panel [data-key]"))
      row.classList.toggle("driven", keys.includes(row.dataset.key!));
  };
  context.watch(mark);
  context.on("status", ({ status }) => {
    hasSound = status.sound?.startsWith("Off:") === false;
    mark();
  });
}

/** The tempo, the LFOs and the way to the timeline. */
export function addAnimateSection(parent: HTMLElement, context: SectionContext): AnimateActions {
  const [section, setStatus] = context.section(parent, "animate");
  const tap = (): void => context.options.actions.tap.run(context.state);
  const toggle = button(() => strip.toggle(), { title: "Timeline (L)", "aria-pressed": "false" }, "Timeline");
  const strip = new Strip(context, (shown) => (toggle.ariaPressed = String(shown)));

  context.globalField(section, "tempo", globalParams.tempo);
  addToFolder(
    section,
    element("div", { class: "switches" }, button(tap, { title: "Tap tempo (T)" }, "Tap"), toggle),
  );
  context.globalField(section, "cue.wait", globalParams["cue.wait"]);
  context.folder(section, "LFO", (folder) => addSlots(folder, context, LFOS, "Add an LFO to…"));
  context.watch(({ globals }) => {
    const lfos = LFOS.filter((slot) => globals[`${slot}.target`]).length;
    const timeline = globals["timeline.playing"] ? "timeline" : "timeline paused";
    setStatus([lfos > 0 && `${lfos} LFO${lfos > 1 ? "s" : ""}`, globals["timeline.keys"] !== "" && timeline]);
  });
  markDriven(context);
  return { timeline: () => strip.toggle(), keyframe: () => strip.addKeyframe() };
}
