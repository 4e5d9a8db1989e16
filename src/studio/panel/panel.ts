import type { FolderApi } from "tweakpane";
import type { Param, Value } from "../../sketch/params/param.ts";
import { seedParam, sketchOf } from "../../sketch/run/scene.ts";
import { layersOf, paramsOf, presetValues } from "../../sketch/params/settings.ts";
import { type Sketch, type Sketches } from "../../sketch/sketch.ts";
import { sourceParams } from "../../sketch/source/source-params.ts";
import { button, element } from "../dom.ts";
import { type Link, onState, type PlayerState } from "../../live/link.ts";
import { addField, type FieldContext } from "./field.ts";
import { labelOf } from "../../sketch/params/label.ts";
import { addFolder, addToFolder, createPane } from "./folder.ts";
import { isPerLayer, keyInLayer, layerParams, splitLayerKey } from "../../sketch/params/layers.ts";
import { LayerBar } from "./layers.ts";
import { LOOK, lookParam, lookValues } from "../../sketch/params/finish.ts";
import type { ShownLayer } from "./shown-layer.ts";

/** Shared parameters with no dot in their key, and the folder of each. */
const HOMES: Readonly<Record<string, string>> = {
  source: "source",
  background: "background",
  reheat: "heat",
};
/** These have their controls in the Perform section. */
const PERFORMED = ["master", "scatter"];
/** These have theirs in the layer bar. */
const IN_BAR = /^layer\.(solo|\d\.piece)$/;
const PIECE = "piece";
const ALL = "all controls";

function groupOf(full: string): string {
  const [, key] = splitLayerKey(full);
  return key.includes(".") ? key.split(".")[0] : Object.hasOwn(HOMES, key) ? HOMES[key] : PIECE;
}

/** The parameters to show with a layer: its own, and those that hold for every layer. */
function declarationsOf(sketch: Sketch, layer: number): [string, Param][] {
  const isShown = ([key]: [string, Param]): boolean => {
    const [number, own] = splitLayerKey(key);
    return !PERFORMED.includes(own) && !IN_BAR.test(key) && (number === layer || !isPerLayer(own));
  };
  // They keep the order that they have for the piece alone.
  const order = Object.keys(paramsOf(layersOf(sketch).get(layer)!));
  const placeOf = ([key]: [string, Param]): number => order.indexOf(splitLayerKey(key)[1]);
  const all = Object.entries(paramsOf(sketch))
    .filter(isShown)
    .sort((a, b) => placeOf(a) - placeOf(b));
  return layer === 1 ? [...all, ["seed", { ...seedParam, restart: true }]] : all;
}

/** One piece's part of the panel. */
interface Section {
  show(state: PlayerState): void;
  dispose(): void;
}

/** The controls of one layer of whatever is playing, made from its declarations. */
export function createPanel(
  sketches: Sketches,
  context: FieldContext,
  shownLayer: ShownLayer,
  perform: HTMLElement,
  footer: readonly Node[],
): HTMLElement {
  const [title, about] = [element("h1"), element("p")];
  const body = element("div");
  /** The folders that the artist has opened stay open from piece to piece. */
  const opened = new Set<string>();
  let shown: { readonly sketch: Sketch; readonly layer: number } | undefined;
  let sections: Section[] = [];
  const bar = new LayerBar(sketches, context.link, shownLayer);

  function show(state: PlayerState): void {
    bar.show(state);
    const [sketch, layer] = [sketchOf(sketches, state), bar.selected];
    if (sketch !== shown?.sketch || layer !== shown.layer) {
      const piece = layersOf(sketch).get(layer)!;
      title.textContent = piece.title;
      about.textContent = piece.about ?? "";

      for (const section of sections) section.dispose();
      sections = [
        addPresets(body, piece, layer, context.link),
        addParameters(body, sketch, bar, context, opened),
      ];
    }
    shown = { sketch, layer };
    for (const section of sections) section.show(state);
  }
  onState(context.link, show);
  body.append(bar.element, element("header", {}, title, about));
  return element(
    "aside",
    { class: "panel", "aria-label": "Controls" },
    element("div", { class: "body" }, body, perform),
    element("footer", {}, ...footer),
  );
}

/** A row of buttons that each set `key` to a name. One is lit while every value that it `sets` holds. */
function chips(label: string, link: Link, key: string, sets: [name: string, values: [string, Value][]][]) {
  const buttons = sets.map(([name]) =>
    button(() => link.send({ type: "set", values: { [key]: name } }), {}, labelOf(name)),
  );
  const row = element("div", { class: "presets", role: "group", "aria-label": label }, ...buttons);
  return {
    row,
    show({ values }: PlayerState) {
      sets.forEach(
        ([, set], i) => (buttons[i].ariaPressed = String(set.every(([own, value]) => values[own] === value))),
      );
    },
    dispose: () => row.remove(),
  };
}

function addPresets(parent: HTMLElement, sketch: Sketch, layer: number, link: Link): Section {
  // A fine form is the same look on the CPU, with the fewer nodes that fit there.
  const counts = ([key]: [string, Value]): boolean =>
    key !== "backend" && !(sketch.isFine && key === "fineness") && (layer === 1 || isPerLayer(key));
  const section = chips(
    "Presets",
    link,
    keyInLayer(layer, "preset"),
    Object.keys(sketch.presets ?? {}).map((preset) => [
      preset,
      Object.entries(presetValues(sketch, preset))
        .filter(counts)
        .map(([key, value]) => [keyInLayer(layer, key), value]),
    ]),
  );
  parent.append(section.row);
  return section;
}

function addLooks(folder: FolderApi, link: Link): Section {
  const section = chips(
    "Looks",
    link,
    LOOK,
    lookParam.options.map((name) => [name, Object.entries(lookValues(name))]),
  );
  addToFolder(folder, section.row);
  return section;
}

function addParameters(
  container: HTMLElement,
  sketch: Sketch,
  bar: LayerBar,
  context: FieldContext,
  opened: Set<string>,
): Section {
  const pane = createPane(container);

  const declarations = declarationsOf(sketch, bar.selected);
  // What the piece learns from comes first.
  const isSource = ([key, { kind }]: [string, Param]): boolean =>
    kind === "media" || splitLayerKey(key)[1] in sourceParams;
  const isFeatured = ([key, { featured }]: [string, Param]): boolean => !!featured || key in layerParams;
  const featured = declarations
    .filter(isFeatured)
    .sort((a, b) => Number(isSource(b)) - Number(isSource(a)))
    .map(([key, declared]) => addField(pane, key, declared, context));
  for (const label of Object.keys((bar.selected === 1 && sketch.files) || {})) {
    pane.addButton({ title: label }).on("click", () => context.link.send({ type: "file", label }));
  }
  const rest = declarations.filter((entry) => !isFeatured(entry));
  const all = addFolder(pane, ALL, opened);
  const groups = [...new Set([PIECE, ...rest.map(([key]) => groupOf(key))])].map((name) => {
    const folder = addFolder(all, name, opened);
    const looks = name === "finish" ? [addLooks(folder, context.link)] : [];
    const members = rest.filter(([key]) => groupOf(key) === name);
    return {
      folder,
      looks,
      fields: members.map(([key, declared]) => addField(folder, key, declared, context)),
    };
  });
  addToFolder(all, bar.adder);

  return {
    show(state) {
      for (const field of featured) field.show(state);
      for (const section of groups.flatMap(({ looks }) => looks)) section.show(state);
      for (const { folder, fields } of groups)
        folder.hidden = !fields.map((field) => field.show(state)).includes(true);
    },
    dispose: () => pane.dispose(),
  };
}
