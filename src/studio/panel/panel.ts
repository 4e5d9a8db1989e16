import type { FolderApi } from "tweakpane";
import type { Param } from "../../sketch/params/param.ts";
import { sketchOf } from "../../sketch/run/scene.ts";
import { layersOf } from "../../sketch/params/settings.ts";
import { type Sketch, type Sketches } from "../../sketch/sketch.ts";
import { sourceParams } from "../../sketch/source/source-params.ts";
import { button, element } from "../dom.ts";
import { type Link, onState, type PlayerState } from "../../live/link.ts";
import type { PiecePictures } from "../pictures/piece-pictures.ts";
import { declarationsOf, groupOf, PIECE } from "./declarations.ts";
import { addField } from "./field.ts";
import type { FieldContext } from "./media-field.ts";
import { holds, type NamedValues, presetsOf } from "./preset-values.ts";
import { labelOf } from "../../sketch/params/label.ts";
import { addFolder, addToFolder, createPane } from "./folder.ts";
import { keyInLayer, layerParams, splitLayerKey } from "../../sketch/params/layers.ts";
import { LayerBar } from "./layers.ts";
import { LOOK, lookParam, lookValues } from "../../sketch/params/finish.ts";
import type { ShownLayer } from "./shown-layer.ts";

const ALL = "all controls";

type PanelContext = FieldContext & { readonly piecePictures: PiecePictures };

/** One piece's part of the panel. */
interface Section {
  show(state: PlayerState): void;
  dispose(): void;
}

/** The controls of one layer of whatever is playing, made from its declarations. */
export function createPanel(
  sketches: Sketches,
  context: PanelContext,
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
        addPresets(body, shownLayer.pieceIn(state), piece, layer, context),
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

/** A row of buttons that each set `key` to a name. One is lit while all of its values hold. */
function chips(label: string, link: Link, key: string, sets: readonly NamedValues[]) {
  const buttons = sets.map(([name]) =>
    button(() => link.send({ type: "set", values: { [key]: name } }), {}, element("span", {}, labelOf(name))),
  );
  const row = element("div", { class: "presets", role: "group", "aria-label": label }, ...buttons);
  return {
    row,
    buttons,
    show({ values }: PlayerState) {
      sets.forEach(([, wanted], i) => (buttons[i].ariaPressed = String(holds(values, wanted))));
    },
    dispose: () => row.remove(),
  };
}

function addPresets(
  parent: HTMLElement,
  piece: string,
  sketch: Sketch,
  layer: number,
  context: PanelContext,
): Section {
  const presets = presetsOf(sketch, layer);
  const section = chips("Presets", context.link, keyInLayer(layer, "preset"), presets);
  section.buttons.forEach((each, i) => {
    each.prepend(context.piecePictures.create(piece, presets[i][0]));
    each.title = i < 9 ? `${each.textContent} (${i + 1})` : each.textContent;
  });
  section.row.classList.add("pictured");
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
  const rankOf = ([key, { kind }]: [string, Param]): number =>
    splitLayerKey(key)[1] in sourceParams ? 0 : kind === "media" ? 1 : 2;
  const isFeatured = ([key, { featured }]: [string, Param]): boolean => !!featured || key in layerParams;
  const featured = declarations
    .filter(isFeatured)
    .sort((a, b) => rankOf(a) - rankOf(b))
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
