import type { Param } from "../../sketch/params/param.ts";
import { layersOf, paramsOf } from "../../sketch/params/settings.ts";
import { CUE_KEYS } from "../../composition/cue.ts";
import { binOf, globalParams, isGlobalKey } from "../../composition/globals.ts";
import { LFOS } from "../../composition/modulators/lfo.ts";
import { SOUND_ROUTES } from "../../composition/modulators/sound.ts";
import { button, element } from "../dom.ts";
import { faderValue } from "../../inputs/controller-state.ts";
import type { SectionContext } from "./context.ts";
import { menu, nameOf, type MenuOptions, targets } from "./menus.ts";
import { keyInLayer } from "../../sketch/params/layers.ts";
import { LOOK, lookParam } from "../../sketch/params/finish.ts";

const isPlayable = (declared: Param): boolean => faderValue(declared, 0) !== undefined;

/** Every target that a knob or a pad can be mapped to now. */
function learnable(context: SectionContext): MenuOptions {
  const { globals } = context.state;
  const { sketches } = context.options;
  const used = [...LFOS, ...SOUND_ROUTES].filter((slot) => globals[`${slot}.target`]);
  const keys = [
    ..."blackout freeze cue=next tempo timeline.playing timeline.seek=0".split(" "),
    ...CUE_KEYS.filter((key) => globals[key]).map((key) => key.replace(".", "=")),
    ...binOf(globals["bin.pictures"]).map((_, i) => `bin=${i + 1}`),
    ...Object.keys(globals).filter(
      (key) => used.some((slot) => key.startsWith(`${slot}.`)) && isPlayable(globalParams[key]),
    ),
    ...[...layersOf(context.sketch)].flatMap(([layer, { presets = {} }]) =>
      Object.keys(presets).map((name) => `${keyInLayer(layer, "preset")}=${name}`),
    ),
    ...lookParam.options.map((name) => `${LOOK}=${name}`),
    ...[...sketches.keys()].map((id) => `piece=${id}`),
  ];
  return [...targets(context, isPlayable), ...keys.map((key) => [key, nameOf(context, key)] as const)];
}

/** The Learn button. While it is on, touching a control on the panel picks it in place of moving it. */
export function createLearner(context: SectionContext): HTMLElement {
  let [learning, target] = [false, ""];
  const hint = element("p", { class: "line", role: "status" });
  const [select, fill] = menu("What to learn", (key) => pick(key));
  const toggle = button(() => turn(!learning), { class: "worded wide" });
  const parts = element("div", { class: "stack" }, select, hint);

  function pick(key: string, prefix = ""): void {
    context.post({ type: "learn", target: (target = key) || undefined });
    hint.textContent = key
      ? `Now move a knob or hit a pad for ${nameOf(context, key)}.`
      : `${prefix}Touch a control on this panel.`;
    fill([["", "Or choose from a list…"], ...learnable(context)], key);
    for (const row of document.querySelectorAll<HTMLElement>("[data-key], [data-action]"))
      row.classList.toggle("picked", key !== "" && (row.dataset.key ?? row.dataset.action) === key);
  }
  function turn(on: boolean): void {
    learning = on;
    if (on) context.inputs.set({ midi: true });
    parts.hidden = !on;
    toggle.textContent = on ? "Done" : "Learn";
    toggle.ariaPressed = String(on);
    document.body.classList.toggle("learning", on);
    pick("");
  }
  const touch = (event: Event): void => {
    const { key, action } =
      (event.target as Element).closest?.<HTMLElement>("[data-key], [data-action]")?.dataset ?? {};
    const touched = key ?? action;
    if (!learning || !touched) return;
    const params = paramsOf(context.sketch);
    const declared = isGlobalKey(touched) ? globalParams[touched] : params[touched];
    if (!touched.includes("=") && !(declared && isPlayable(declared))) return;
    if (event.type !== "focusin") {
      event.preventDefault();
      event.stopPropagation();
    }
    pick(touched);
  };
  for (const type of ["mousedown", "touchstart", "click", "focusin"])
    addEventListener(type, touch, { capture: true, passive: false });
  addEventListener("keydown", ({ key }) => key === "Escape" && learning && turn(false));
  addEventListener("pagehide", () => turn(false));
  context.on("learned", () => learning && pick("", `Learned ${nameOf(context, target)}. `));
  turn(false);
  return element("div", { class: "stack" }, toggle, parts);
}
