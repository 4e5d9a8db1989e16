import { type Link, onState, type PlayerState } from "../../live/link.ts";
import { sketchOf } from "../../sketch/run/scene.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { type Action, keysOf } from "../controls/keys.ts";
import type { ShownLayer } from "../panel/shown-layer.ts";
import { type FinderEntry, showFinder } from "./finder.ts";
import { listPanelControls, reveal } from "./panel-controls.ts";
import { listParameters } from "./parameters.ts";

export interface FinderOptions {
  readonly link: Link;
  readonly sketches: Sketches;
  readonly layer: ShownLayer;
  readonly panel: HTMLElement;
  readonly actions: readonly Action[];
  /** Brings the panel on screen, whatever hides it. */
  showPanel(this: void): void;
}

/** Whether an action does one thing. One with a key for each of several things, such as the presets, does not. */
const isSingle = ({ keys }: Action): boolean => keys.length === 1 || keys[1].startsWith("mod+");

/** Gives the function that opens the finder on every parameter, every control of the panel and every action. */
export function createFinder({
  link,
  sketches,
  layer,
  panel,
  actions,
  showPanel,
}: FinderOptions): () => void {
  let state: PlayerState;
  /** A parameter whose layer the panel is about to show. */
  let wanted: string | undefined;
  const show = (control: HTMLElement): void => {
    showPanel();
    void reveal(control);
  };
  const showWanted = (): void => {
    const row = wanted && panel.querySelector<HTMLElement>(`[data-key="${CSS.escape(wanted)}"]`);
    if (!row) return;
    wanted = undefined;
    show(row);
  };
  onState(link, (reported) => {
    state = reported;
    showWanted();
  });

  function listEntries(): FinderEntry[] {
    const parameters = listParameters(sketchOf(sketches, state), state.values, layer.number).map((each) => ({
      ...each,
      go() {
        wanted = each.key;
        if (each.layer === layer.number) showWanted();
        else layer.show(each.layer);
      },
    }));
    const keys = new Set<string | undefined>(parameters.map(({ key }) => key));
    const others = listPanelControls(panel)
      .filter(({ key }) => !keys.has(key))
      .map((each) => ({ ...each, go: () => show(each.element) }));
    const commands = actions
      .filter((action) => isSingle(action) && action.enabled?.(state) !== false)
      .map((action) => ({
        label: action.label,
        place: action.group,
        shortcut: keysOf(action),
        go: () => action.run(state, 0),
      }));
    return [...parameters, ...others, ...commands];
  }
  return () => showFinder(listEntries());
}
