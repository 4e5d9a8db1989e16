import { dialog, element } from "../dom.ts";
import { type Action, keysOf } from "./keys.ts";

const POINTER = [
  ["Paint, to attract the map", "Drag"],
  ["Zoom", "Scroll or pinch"],
  ["Pan a close-up or a fractal", "Drag"],
  ["Paint on one", "Shift+drag"],
  ["Move the eye, in any piece", "Alt+drag or scroll"],
  ["Use your own file", "Drop or paste"],
];

function section(title: string, rows: string[][]): HTMLElement {
  const lines = rows.map(([label, keys]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, element("kbd", {}, keys))),
  );
  return element("section", {}, element("h3", {}, title), element("dl", {}, ...lines));
}

/** The overlay that lists every key. */
export function createHelp(actions: readonly Action[]): HTMLDialogElement {
  const sections = [...new Set(actions.map(({ group }) => group))].map((title) =>
    section(
      title,
      actions.filter(({ group }) => group === title).map((action) => [action.label, keysOf(action)]),
    ),
  );
  const gestures = section("On the picture", POINTER);
  // With no keyboard at hand, the gestures come first.
  const all = matchMedia("(pointer: coarse)").matches ? [gestures, ...sections] : [...sections, gestures];
  const help = dialog("Keys and gestures", "help", element("div", { class: "columns" }, ...all));
  help.addEventListener("keydown", (event) => {
    if (event.key !== "?") return;
    event.stopPropagation();
    help.close();
  });
  return help;
}
