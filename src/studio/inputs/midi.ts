import type { FolderApi } from "tweakpane";
import { globalParams } from "../../composition/globals.ts";
import { type Mapping, MIDI_MODES } from "../../formats/mappings.ts";
import { param } from "../../sketch/params/param.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import { element, iconButton } from "../dom.ts";
import type { SectionContext } from "./context.ts";
import { menu, nameOf, type MenuOptions } from "./menus.ts";
import { addToFolder } from "../panel/folder.ts";
import { createMappingsFile } from "./mappings-file.ts";
import { createLearner } from "./midi-learn.ts";

function createMapping(
  context: SectionContext,
  mapping: Mapping,
  replace: (...others: Mapping[]) => void,
): HTMLElement {
  const { device, kind, channel, number, target } = mapping;
  const name = nameOf(context, target);
  const control = {
    control: `CC ${number}`,
    note: `Note ${number}`,
    bend: "Bend",
    program: `Program ${number + 1}`,
  }[kind];
  const [mode, fill] = menu(`How ${control} moves ${name}`, (chosen) =>
    replace({ ...mapping, mode: chosen as Mapping["mode"] }),
  );
  const isSwitch = (globalParams[target] ?? paramsOf(context.sketch)[target])?.kind === "boolean";
  const encoders = kind === "control" ? MIDI_MODES.filter((each) => each.startsWith("relative")) : [];
  const options: MenuOptions = isSwitch
    ? [
        [mapping.mode === "jump" ? "jump" : "pickup", "toggle"],
        ["hold", "hold"],
      ]
    : [
        ["pickup", "pickup"],
        ["jump", "jump"],
      ];
  fill([...options, ...encoders.map((each) => [each, each] as const)], mapping.mode);
  mode.hidden = kind === "program" || (kind === "note" && !isSwitch) || target.includes("=");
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
export function fillMidi(folder: FolderApi, context: SectionContext): void {
  const { inputs } = context;
  context.inputField(
    folder,
    "midi",
    param.boolean(false, { label: "Listen", help: "Uses every MIDI device that is plugged in." }),
  );
  const help = "Takes the tempo and the beat from a device that sends MIDI clock.";
  context.inputField(folder, "followClock", param.boolean(true, { when: ({ midi }) => midi === true, help }));
  context.statusLine(folder, "midi");
  addToFolder(folder, createLearner(context));
  const list = element("ol", { class: "mappings", "aria-label": "Mappings" });
  let listed = "";
  inputs.watch(() => {
    const { mappings } = inputs.values;
    if (listed === (listed = JSON.stringify(mappings))) return;
    const controls = (): HTMLElement[] => [
      ...list.querySelectorAll<HTMLElement>("select:not([hidden]), button"),
    ];
    const focused = controls().indexOf(document.activeElement as HTMLElement);
    const replace = (i: number, others: Mapping[]): void =>
      inputs.set({ mappings: mappings.toSpliced(i, 1, ...others) });
    list.replaceChildren(
      ...mappings.map((mapping, i) => createMapping(context, mapping, (...others) => replace(i, others))),
    );
    if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus();
  });
  addToFolder(folder, list);
  addToFolder(folder, createMappingsFile(context));
}
