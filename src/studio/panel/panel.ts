import type { Param } from "../../sketch/params/param.ts";
import { seedParam } from "../../sketch/run/scene.ts";
import { paramsOf, presetValues } from "../../sketch/params/settings.ts";
import { findSketch, type Sketch, type Sketches } from "../../sketch/sketch.ts";
import { sourceParams } from "../../sketch/source/source-params.ts";
import { button, element } from "../dom.ts";
import { type Link, onState, type PlayerState } from "../../live/link.ts";
import { addField, type FieldContext } from "./field.ts";
import { labelOf } from "../../sketch/params/label.ts";
import { addFolder, createPane } from "./folder.ts";

/** Shared parameters with no dot in their key, and the folder of each. */
const HOMES: Readonly<Record<string, string>> = {
  source: "source",
  background: "background",
  reheat: "heat",
};
/** These have their controls in the Perform section. */
const PERFORMED = ["master", "scatter"];
const PIECE = "piece";
const ALL = "all controls";

const groupOf = (key: string): string =>
  key.includes(".") ? key.split(".")[0] : Object.hasOwn(HOMES, key) ? HOMES[key] : PIECE;

/** One piece's part of the panel. */
interface Section {
  show(state: PlayerState): void;
  dispose(): void;
}

/** The controls of whichever piece is playing, made from its declarations. */
export function createPanel(
  sketches: Sketches,
  context: FieldContext,
  perform: HTMLElement,
  footer: readonly Node[],
): HTMLElement {
  const [title, about] = [element("h1"), element("p")];
  const body = element("div");
  /** The folders that the artist has opened stay open from piece to piece. */
  const opened = new Set<string>();
  let sketch: Sketch | undefined;
  let sections: Section[] = [];

  onState(context.link, (state) => {
    if (sketch !== (sketch = findSketch(sketches, state.piece))) {
      title.textContent = sketch.title;
      about.textContent = sketch.about ?? "";

      for (const section of sections) section.dispose();
      sections = [addPresets(body, sketch, context.link), addParameters(body, sketch, context, opened)];
    }
    for (const section of sections) section.show(state);
  });
  body.append(element("header", {}, title, about));
  return element(
    "aside",
    { class: "panel", "aria-label": "Controls" },
    element("div", { class: "body" }, body, perform),
    element("footer", {}, ...footer),
  );
}

function addPresets(parent: HTMLElement, sketch: Sketch, link: Link): Section {
  const presets = Object.keys(sketch.presets ?? {}).map((preset) => ({
    chip: button(() => link.send({ type: "set", values: { preset } }), {}, labelOf(preset)),
    // A fine form is the same look on the CPU, with the fewer nodes that fit there.
    sets: Object.entries(presetValues(sketch, preset)).filter(
      ([key]) => key !== "backend" && !(sketch.isFine && key === "fineness"),
    ),
  }));
  const row = element(
    "div",
    { class: "presets", role: "group", "aria-label": "Presets" },
    ...presets.map(({ chip }) => chip),
  );
  parent.append(row);
  return {
    show({ values }) {
      for (const { chip, sets } of presets)
        chip.ariaPressed = String(sets.every(([key, value]) => values[key] === value));
    },
    dispose: () => row.remove(),
  };
}

function addParameters(
  container: HTMLElement,
  sketch: Sketch,
  context: FieldContext,
  opened: Set<string>,
): Section {
  const pane = createPane(container);

  const declarations: [string, Param][] = [
    ...Object.entries(paramsOf(sketch)).filter(([key]) => !PERFORMED.includes(key)),
    ["seed", { ...seedParam, restart: true }],
  ];
  // What the piece learns from comes first.
  const isSource = ([key, { kind }]: [string, Param]): boolean => kind === "media" || key in sourceParams;
  const featured = declarations
    .filter(([, declared]) => declared.featured)
    .sort((a, b) => Number(isSource(b)) - Number(isSource(a)))
    .map(([key, declared]) => addField(pane, key, declared, context));
  for (const label of Object.keys(sketch.files ?? {})) {
    pane.addButton({ title: label }).on("click", () => context.link.send({ type: "file", label }));
  }
  const rest = declarations.filter(([, declared]) => !declared.featured);
  const all = addFolder(pane, ALL, opened);
  const groups = [...new Set([PIECE, ...rest.map(([key]) => groupOf(key))])].map((name) => {
    const folder = addFolder(all, name, opened);
    const members = rest.filter(([key]) => groupOf(key) === name);
    return { folder, fields: members.map(([key, declared]) => addField(folder, key, declared, context)) };
  });

  return {
    show(state) {
      for (const field of featured) field.show(state);
      for (const { folder, fields } of groups)
        folder.hidden = !fields.map((field) => field.show(state)).includes(true);
    },
    dispose: () => pane.dispose(),
  };
}
