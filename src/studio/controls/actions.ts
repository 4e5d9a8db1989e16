import { seedParam } from "../../sketch/run/scene.ts";
import { binOf } from "../../composition/globals.ts";
import { findSketch, type Sketches } from "../../sketch/sketch.ts";
import { createTap } from "../animate/tap.ts";
import { closeUpActions } from "./close-up-actions.ts";
import type { Action } from "./keys.ts";
import type { Link, PlayerState } from "../../live/link.ts";
import { ShownLayer } from "../panel/shown-layer.ts";

/** What the page does itself, without the player. The output window can do next to none of it. */
export interface PageActions {
  /** Without a panel, the keys go to the first layer. */
  readonly layer: ShownLayer;
  pickPiece(): void;
  find(): void;
  toggleVariations(): void;
  chooseFile(): void;
  save(): void;
  export(kind: "video" | "still"): void;
  animate(action: "timeline" | "keyframe"): void;
  toggleBrush(): void;
  togglePanel(): void;
  toggleHidden(): void;
  toggleFullscreen(): void;
  showHelp(): void;
}

export type Actions = ReturnType<typeof createActions>;

/** The key table. */
export function createActions(link: Link, sketches: Sketches, page: Partial<PageActions>) {
  const tap = createTap(link);
  const { layer = new ShownLayer(link) } = page;
  const presetsOf = (state: PlayerState): string[] =>
    Object.keys(findSketch(sketches, layer.pieceIn(state)).presets ?? {});
  // A seed of at most six digits is easy to write down.
  const newSeed = (): number => seedParam.default + 1 + Math.floor(Math.random() * 999_998);

  return {
    play: {
      group: "Play",
      label: "Play or pause",
      keys: [" "],
      icon: "pause",
      run: ({ playing }) => link.send({ type: "play", playing: !playing }),
    },
    step: {
      group: "Play",
      label: "Step",
      keys: ["."],
      icon: "step",
      repeats: true,
      run: () => link.send({ type: "step" }),
    },
    restart: {
      group: "Play",
      label: "Restart",
      keys: ["r"],
      icon: "restart",
      run: () => link.send({ type: "restart" }),
    },
    seed: {
      group: "Play",
      label: "New seed",
      keys: ["n"],
      icon: "seed",
      run: () => link.send({ type: "set", values: { seed: newSeed() } }),
    },
    reheat: {
      group: "Play",
      label: "Reheat",
      keys: ["w"],
      icon: "heat",
      enabled: ({ values }) => layer.key("reheat") in values,
      run: () => link.send({ type: "set", values: { [layer.key("reheat")]: true } }),
    },

    pieces: {
      group: "Choose",
      label: "Choose a piece",
      keys: ["p"],
      icon: "pieces",
      run: () => page.pickPiece?.(),
    },
    variations: {
      group: "Choose",
      label: "Variations",
      keys: ["d"],
      icon: "variations",
      run: () => page.toggleVariations?.(),
    },
    neighbor: {
      group: "Choose",
      label: "Previous or next piece",
      keys: ["[", "]"],
      run(state, key) {
        const ids = [...sketches.keys()];
        link.send({
          type: "set",
          values: {
            [layer.key("piece")]: ids.at((ids.indexOf(layer.pieceIn(state)) + 2 * key - 1) % ids.length)!,
          },
        });
      },
    },
    preset: {
      group: "Choose",
      label: "Preset",
      keys: "123456789".split(""),
      shown: "1 to 9",
      run(state, key) {
        const preset = presetsOf(state).at(key);
        if (preset) link.send({ type: "set", values: { [layer.key("preset")]: preset } });
      },
    },
    undo: {
      group: "Choose",
      label: "Undo",
      keys: ["mod+z"],
      icon: "undo",
      repeats: true,
      enabled: ({ canUndo }) => canUndo,
      eager: true,
      run: () => link.send({ type: "undo" }),
    },
    redo: {
      group: "Choose",
      label: "Redo",
      keys: ["mod+shift+z"],
      icon: "redo",
      repeats: true,
      enabled: ({ canRedo }) => canRedo,
      eager: true,
      run: () => link.send({ type: "redo" }),
    },

    cue: {
      group: "Perform",
      label: "Go to a cue",
      keys: "123456789".split("").map((digit) => `digit${digit}`),
      shown: "Shift+1 to 9",
      run: (_, key) => link.send({ type: "set", values: { cue: key + 1 } }),
    },
    next: {
      group: "Perform",
      label: "Next cue",
      keys: ["g"],
      run: () => link.send({ type: "set", values: { cue: "next" } }),
    },
    bin: {
      group: "Perform",
      label: "Previous or next in the bin",
      keys: ["j", "k"],
      enabled: ({ globals, values }) => "source" in values && globals["bin.pictures"] !== "",
      run({ globals, values }, key) {
        const pictures = binOf(globals["bin.pictures"]);
        const now = pictures.indexOf(String(values.source));
        const next = key ? now + 1 : Math.max(now, 0) - 1 + pictures.length;
        link.send({ type: "set", values: { bin: (next % pictures.length) + 1 } });
      },
    },
    blackout: {
      group: "Perform",
      label: "Blackout",
      keys: ["x"],
      urgent: true,
      run: ({ globals }) => link.send({ type: "set", values: { blackout: !globals.blackout } }),
    },
    freeze: {
      group: "Perform",
      label: "Freeze",
      keys: ["z"],
      run: ({ globals }) => link.send({ type: "set", values: { freeze: !globals.freeze } }),
    },
    scatter: {
      group: "Perform",
      label: "Scatter",
      keys: ["e"],
      run: () => link.send({ type: "set", values: { scatter: true } }),
    },

    tap: { group: "Animate", label: "Tap tempo", keys: ["t"], run: tap },
    timeline: { group: "Animate", label: "Timeline", keys: ["l"], run: () => page.animate?.("timeline") },
    keyframe: {
      group: "Animate",
      label: "Add a keyframe",
      keys: ["a"],
      run: () => page.animate?.("keyframe"),
    },

    open: {
      group: "Files",
      label: "Open a picture or scene",
      keys: ["o", "mod+o"],
      shown: "O",
      icon: "open",
      run: () => page.chooseFile?.(),
    },
    save: {
      group: "Files",
      label: "Save the scene",
      keys: ["s", "mod+s"],
      shown: "S",
      icon: "save",
      run: () => page.save?.(),
    },
    still: {
      group: "Files",
      label: "Save a still",
      keys: ["i"],
      icon: "still",
      run: () => page.export?.("still"),
    },
    record: {
      group: "Files",
      label: "Record",
      keys: ["v"],
      icon: "record",
      run: () => page.export?.("video"),
    },

    panel: {
      group: "View",
      label: "Controls",
      keys: ["c"],
      icon: "controls",
      run: () => page.togglePanel?.(),
    },
    find: {
      group: "View",
      label: "Find a control",
      keys: ["/", "mod+k"],
      shown: "/",
      icon: "find",
      run: () => page.find?.(),
    },
    hide: { group: "View", label: "Hide or show everything", keys: ["h"], run: () => page.toggleHidden?.() },
    fill: {
      group: "View",
      label: "Fill the frame, or show it all",
      keys: ["m"],
      icon: "fill",
      enabled: ({ values }) => "source" in values,
      run: ({ values }) =>
        link.send({ type: "set", values: { "frame.fit": values["frame.fit"] === "fill" ? "fit" : "fill" } }),
    },
    fullscreen: {
      group: "View",
      label: "Fullscreen",
      keys: ["f"],
      icon: "fullscreen",
      enabled: () => document.fullscreenEnabled === true,
      run: () => page.toggleFullscreen?.(),
    },
    help: { group: "View", label: "Help", keys: ["?"], icon: "help", run: () => page.showHelp?.() },

    navigate: {
      group: "In the lesson or a table",
      label: "Move about, and choose",
      keys: ["arrowleft", "arrowright", "arrowup", "arrowdown", "enter"],
      shown: "← → ↑ ↓ Enter",
      repeats: true,
      enabled: ({ piece }) => !!findSketch(sketches, piece).key,
      run: (_, key) => link.send({ type: "key", step: { x: [-1, 1][key] ?? 0, y: [-1, 1][key - 2] ?? 0 } }),
    },
    ...closeUpActions(link, sketches, () => page.toggleBrush?.()),
  } satisfies Record<string, Action>;
}
