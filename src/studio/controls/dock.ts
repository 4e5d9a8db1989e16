import { findSketch, type Sketches } from "../../sketch/sketch.ts";
import type { Actions } from "./actions.ts";
import { button, element } from "../dom.ts";
import { createErrorGraph } from "./error-graph.ts";
import { icon } from "../icons.ts";
import { type Action, keysOf } from "./keys.ts";
import { type Link, onState, type PlayerState } from "../../live/link.ts";
import type { ShownLayer } from "../panel/shown-layer.ts";

/** A button for an action, with its key in the tooltip. It is disabled while there is nothing for it to do. */
export function actionButton(
  link: Link,
  actions: Actions,
  name: keyof Actions,
  ...words: (Node | string)[]
): HTMLButtonElement {
  const action: Action = actions[name];
  let state: PlayerState;
  const attributes = {
    class: words.length > 0 ? "worded" : "icon",
    "data-action": name,
    "aria-label": action.label,
    title: `${action.label} (${keysOf(action)})`,
  };
  const made = button(
    () => action.run(state, 0),
    attributes,
    ...(action.icon ? [icon(action.icon)] : []),
    ...words,
  );
  onState(link, (reported) => {
    state = reported;
    made.disabled = action.enabled?.(state) === false;
  });
  return made;
}

/** The bar along the bottom: the piece, the transport, the error graph, and the export and view buttons. */
export function createDock(link: Link, sketches: Sketches, actions: Actions, layer: ShownLayer): HTMLElement {
  const buttons = (...names: (keyof Actions)[]): HTMLButtonElement[] =>
    names.map((name) => actionButton(link, actions, name));
  const group = (...children: Node[]): HTMLElement => element("div", { class: "group" }, ...children);
  const title = element("span");
  const [play] = buttons("play");

  onState(link, (state) => {
    title.textContent = findSketch(sketches, layer.pieceIn(state)).title;
    const { playing } = state;
    const label = playing ? "Pause" : "Play";
    if (play.ariaLabel === label) return;
    play.ariaLabel = label;
    play.replaceChildren(icon(playing ? "pause" : "play"));
  });
  return element(
    "nav",
    { class: "dock", "aria-label": "Transport" },
    group(actionButton(link, actions, "pieces", title)),
    group(play, ...buttons("step", "restart", "seed", "variations", "reheat", "brush")),
    group(createErrorGraph(link)),
    group(...buttons("still"), actionButton(link, actions, "record", element("span", {}, "Record"))),
    group(
      ...buttons("fill", "fullscreen", "help"),
      actionButton(link, actions, "panel", element("span", {}, "Controls")),
    ),
  );
}
