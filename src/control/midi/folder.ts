import type { FolderApi } from "tweakpane";
import { type Mapping, MIDI_MODES } from "../../engine/mappings.ts";
import { type Param, param } from "../../engine/param.ts";
import { paramsOf } from "../../engine/settings.ts";
import { CUE_KEYS } from "../../engine/show/cue.ts";
import { binOf, deskParams, isDeskKey } from "../../engine/show/desk.ts";
import { LFOS } from "../../engine/show/lfo.ts";
import { SOUND_ROUTES } from "../../engine/show/sound.ts";
import { findSketch } from "../../engine/sketch.ts";
import { button, element, iconButton } from "../dom.ts";
import { faderValue } from "../inputs/board.ts";
import type { Kit } from "../inputs/kit.ts";
import { menu, nameOf, type Options, targets } from "../inputs/menus.ts";
import { addToFolder } from "../panel/folder.ts";
import { createMappingsFile } from "./file.ts";

const isPlayable = (declared: Param): boolean => faderValue(declared, 0) !== undefined;

/** All that a knob or a pad can be given now. */
function learnable(kit: Kit): Options {
  const { desk, piece } = kit.state;
  const { sketches } = kit.options;
  const used = [...LFOS, ...SOUND_ROUTES].filter((slot) => desk[`${slot}.target`]);
  const keys = [
    ..."blackout freeze cue=next tempo timeline.playing timeline.seek=0".split(" "),
    ...CUE_KEYS.filter((key) => desk[key]).map((key) => key.replace(".", "=")),
    ...binOf(desk["bin.pictures"]).map((_, i) => `bin=${i + 1}`),
    ...Object.keys(desk).filter(
      (key) => used.some((slot) => key.startsWith(`${slot}.`)) && isPlayable(deskParams[key]),
    ),
    ...Object.keys(findSketch(sketches, piece).presets ?? {}).map((name) => `preset=${name}`),
    ...[...sketches.keys()].map((id) => `piece=${id}`),
  ];
  return [...targets(kit, isPlayable), ...keys.map((key) => [key, nameOf(kit, key)] as const)];
}

/** While it is on, touching a control on the panel picks it in place of moving it. */
function createLearner(kit: Kit): HTMLElement {
  let [learning, target] = [false, ""];
  const hint = element("p", { class: "line", role: "status" });
  const [select, fill] = menu("What to learn", (key) => pick(key));
  const toggle = button(() => turn(!learning), { class: "worded wide" });
  const parts = element("div", { class: "stack" }, select, hint);

  function pick(key: string, news = ""): void {
    kit.post({ type: "learn", target: (target = key) || undefined });
    hint.textContent = key
      ? `Now move a knob or hit a pad for ${nameOf(kit, key)}.`
      : `${news}Touch a control on this panel.`;
    fill([["", "Or choose from a list…"], ...learnable(kit)], key);
    for (const row of document.querySelectorAll<HTMLElement>("[data-key], [data-action]"))
      row.classList.toggle("picked", key !== "" && (row.dataset.key ?? row.dataset.action) === key);
  }
  function turn(on: boolean): void {
    learning = on;
    if (on) kit.rig.set({ midi: true });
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
    const params = paramsOf(findSketch(kit.options.sketches, kit.state.piece));
    const declared = isDeskKey(touched) ? deskParams[touched] : params[touched];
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
  kit.hear("learned", () => learning && pick("", `Learned ${nameOf(kit, target)}. `));
  turn(false);
  return element("div", { class: "stack" }, toggle, parts);
}

function createMapping(kit: Kit, mapping: Mapping, replace: (...others: Mapping[]) => void): HTMLElement {
  const { device, kind, channel, number, target } = mapping;
  const name = nameOf(kit, target);
  const control = { control: `CC ${number}`, note: `Note ${number}`, bend: "Bend" }[kind];
  const [mode, fill] = menu(`How ${control} moves ${name}`, (chosen) =>
    replace({ ...mapping, mode: chosen as Mapping["mode"] }),
  );
  fill(
    MIDI_MODES.slice(0, kind === "control" ? undefined : 2).map((each) => [each, each]),
    mapping.mode,
  );
  mode.hidden = kind === "note" || target.includes("=");
  const words = element("p", { title: device }, name, element("span", {}, `${control}, channel ${channel}`));
  return element(
    "li",
    {},
    words,
    mode,
    iconButton("close", `Forget ${control} for ${name}`, () => replace()),
  );
}

/** MIDI: on or off, learning, and the mappings so far. */
export function fillMidi(folder: FolderApi, kit: Kit): void {
  const { rig } = kit;
  kit.rigField(
    folder,
    "midi",
    param.boolean(false, { label: "Listen", help: "Hears every MIDI device that is plugged in." }),
  );
  const help = "Takes the tempo and the beat from a device that sends MIDI clock.";
  kit.rigField(folder, "followClock", param.boolean(true, { when: ({ midi }) => midi === true, help }));
  kit.statusLine(folder, "midi");
  addToFolder(folder, createLearner(kit));
  const list = element("ol", { class: "mappings", "aria-label": "Mappings" });
  let listed = "";
  rig.watch(() => {
    const { mappings } = rig.settings;
    if (listed === (listed = JSON.stringify(mappings))) return;
    const controls = (): HTMLElement[] => [
      ...list.querySelectorAll<HTMLElement>("select:not([hidden]), button"),
    ];
    const focused = controls().indexOf(document.activeElement as HTMLElement);
    const replace = (i: number, others: Mapping[]): void =>
      rig.set({ mappings: mappings.toSpliced(i, 1, ...others) });
    list.replaceChildren(
      ...mappings.map((mapping, i) => createMapping(kit, mapping, (...others) => replace(i, others))),
    );
    if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus();
  });
  addToFolder(folder, list);
  addToFolder(folder, createMappingsFile(kit));
}
