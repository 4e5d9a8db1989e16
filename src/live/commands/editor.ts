import { HELD, MORPHS } from "../../composition/actions.ts";
import { nextCue } from "../../composition/cue.ts";
import { globalMediaIds, globalParams, isGlobalKey } from "../../composition/globals.ts";
import { readTracks } from "../../composition/modulators/keyframes.ts";
import { captureScene, type CaptureOptions } from "../../formats/scene/capture.ts";
import { fitCues, fitScene } from "../../composition/fit.ts";
import { resumeScene } from "../../formats/scene/resume.ts";
import type { SavedScene } from "../../formats/scene/scene-file.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import type { Composition } from "../../composition/composition.ts";
import { fullLabelOf } from "../../sketch/params/label.ts";
import { readValue, type Values } from "../../sketch/params/param.ts";
import { fittingValues, paramsOf } from "../../sketch/params/settings.ts";
import type { Plan } from "../../sketch/run/plan.ts";
import { createScene, pressedKeys, sketchFor } from "../../sketch/run/scene.ts";
import { type Need, needOf, startCatchUp } from "../player/catch-up.ts";
import type { Player } from "../player/player.ts";
import { type Choices, chosenValues, NO_CHOICES, updateChoices } from "./choices.ts";
import { fileSettings } from "./file-settings.ts";
import { type Change, History } from "./history.ts";
import { LOOK, lookValues } from "../../sketch/params/finish.ts";

/** The values that the pointer sets while it is down, as they are once it is lifted. */
export const BRUSH_UP = { "brush.down": false, "brush.x": 0.5, "brush.y": 0.5 };

interface SetOptions {
  /** Changes with the same number are undone together. */
  readonly gesture?: number;
  /** Leaves the change out of the undo history. */
  readonly live?: boolean;
}

/** As `captureScene`, but with the brush lifted. */
export function captureAtRest(composition: Composition, options?: CaptureOptions): SavedScene {
  const { scene, ...saved } = captureScene(composition, options);
  return {
    ...saved,
    scene: scene.values["brush.down"] ? { ...scene, values: { ...scene.values, ...BRUSH_UP } } : scene,
  };
}

/** Refuses a value that was typed into a control by the control's name, since the artist never saw its key. */
function checkTyped({ run }: Composition, typed: Values): void {
  for (const [key, value] of Object.entries(typed)) {
    const declared = isGlobalKey(key) ? globalParams[key] : paramsOf(run.sketch)[key];
    if (declared && !("read" in declared)) readValue(fullLabelOf(key, declared), declared, value, true);
  }
}

const choosesFiles = (key: string): boolean => /^(layer\.\d\.)?(piece|preset|source)$/.test(key);

/** Changes a player's composition, and keeps the artist's choices and the undo history in step with it. */
export class Editor {
  history = new History();
  choices: Choices = NO_CHOICES;

  constructor(
    private readonly player: Player,
    private readonly loader: MediaLoader,
  ) {}

  /** Fetches the files that some settings will need. */
  async load(given: Values): Promise<void> {
    const { loader } = this;
    const piece = String(given.piece ?? this.player.run.piece);
    const params = paramsOf(sketchFor(loader.sketches, { ...given, piece }, this.player.run.values));
    if ("piece" in given || "preset" in given) {
      const { values } = createScene(loader.sketches, {
        piece,
        ...("preset" in given && { preset: given.preset }),
      });
      await loader.fetchFor(params, values);
      // A file that was chosen on an earlier visit may be gone.
      const { shared, pieces } = this.choices;
      const gone = await loader.fetchFor(params, { ...shared, ...pieces[piece] });
      const kept = Object.entries(shared).filter(([key]) => !gone.includes(key));
      if (gone.length > 0)
        this.choices = { shared: Object.fromEntries(kept), pieces: { ...pieces, [piece]: {} } };
    }
    await loader.fetchFor(params, given);
    const choosing = Object.entries(given).filter(([key]) => choosesFiles(key));
    if (choosing.length > 0) {
      // A layer may come to show files that no setting names, such as its piece's own source.
      const { run } = this.player;
      const { scene = run.scene(), changes } = run.plan(
        Object.fromEntries(choosing.filter(([key]) => key !== "source")),
      );
      await loader.load({ scene: { ...scene, values: { ...scene.values, ...changes } } });
    }
    for (const id of globalMediaIds(loader.sketches, given))
      if (!(await loader.fetch(id))) throw new Error(`There is no file "${id}" here. Add it first.`);
  }

  /** Makes a change whose files are loaded. */
  set(asked: Values, { gesture, live }: SetOptions = {}): void {
    const { composition, run } = this.player;
    if (!live && !Object.keys(asked).some((key) => key.endsWith("piece"))) checkTyped(composition, asked);
    const settings = this.#settingsFor(asked);
    const need = this.#needOf(settings);
    const undo = live || this.history.covers(gesture) ? undefined : this.#prepareUndo(settings, need);
    this.#apply(settings, need);
    const change = undo?.();
    if (change) this.history.record(change, gesture);
    if (composition.run !== run || !Object.keys(settings).every(isGlobalKey))
      this.choices = updateChoices(this.choices, composition.run, {
        ...asked,
        ...(LOOK in asked && lookValues(asked[LOOK])),
      });
  }

  /** What a change would do to the piece. */
  plan(asked: Values): Plan {
    return this.player.composition.plan(this.#settingsFor(asked));
  }

  /** Cuts to another composition. */
  open(other: Composition): void {
    this.remember();
    this.player.composition.open(other);
    this.player.composition.lastCue = undefined;
    this.choices = NO_CHOICES;
  }

  /** Makes the composition as it stands a step of the undo history. */
  remember(): void {
    this.history.record(this.#captureAll());
  }

  travel(direction: "undo" | "redo", change?: Change): void {
    this.history.travel(direction, (each) => this.#revert(each), change);
  }

  #settingsFor(asked: Values): Values {
    const { composition, run, playing } = this.player;
    const chosen = "piece" in asked || "preset" in asked ? this.#chosenFor(asked) : {};
    // The log gets the cue's number, so that a replay need not know which cue came before.
    const cue = asked.cue === "next" && { cue: nextCue(composition.globals, composition.lastCue) };
    // A paused composition would stay at the start of a crossfade.
    const cut = !playing && ("cue" in asked || "crossfade" in asked) && { crossfade: 0 };
    return { ...chosen, ...fileSettings(run, chosen, asked), ...asked, ...cue, ...cut };
  }

  #needOf(settings: Values): Need | undefined {
    return this.player.playing ? undefined : needOf(this.player.composition, settings);
  }

  #apply(settings: Values, need = this.#needOf(settings)): void {
    const { player } = this;
    player.composition.set(settings);
    if (need) player.catchUp = startCatchUp(player.run, need, player.catchUp);
  }

  #chosenFor(asked: Values): Values {
    this.choices = updateChoices(this.choices, this.player.run);
    return chosenValues(this.choices, this.player.run, asked);
  }

  /**
   * Call the result after the settings are made, for the undo step. A restart, a button, a stroke or a catch-up changes
   * the map, so its step holds the whole scene.
   */
  #prepareUndo(settings: Values, need?: Need): () => Change | undefined {
    const { composition, run } = this.player;
    const { scene, changes } = composition.plan(settings);
    if (scene || need || changes["brush.down"] || pressedKeys(run.sketch, changes).length > 0) {
      const whole = this.#captureAll();
      return () => whole;
    }
    const [before, { choices }, morphs] = [this.#values(), this, this.#morphsOf(changes)];
    return () => {
      const now = this.#values();
      const isPersistent = (key: string): boolean => !isGlobalKey(key) || !globalParams[key].transient;
      const changed = Object.entries(before).filter(
        ([key, was]) => key !== HELD && was !== now[key] && isPersistent(key),
      );
      // Setting a value to what it was can still take it off its keyframes, and setting keyframes puts it back.
      const movedTracks = before[HELD] !== now[HELD] && Object.keys(settings).some(isPersistent);
      if (changed.length === 0 && !movedTracks && !morphs) return undefined;
      return { choices, values: { ...Object.fromEntries(changed), [HELD]: before[HELD], ...morphs } };
    };
  }

  /** The setting that would bring back the morphs of these keys, if any has one. */
  #morphsOf(values: Values): Values | undefined {
    const morphs = Object.entries(this.player.composition.morphs).filter(([key]) => key in values);
    return morphs.length > 0 ? { [MORPHS]: JSON.stringify(Object.fromEntries(morphs)) } : undefined;
  }

  #values(): Values {
    const { run, globals, timeline } = this.player.composition;
    const tracks = readTracks(globals["timeline.keys"]);
    const held = timeline.held.filter((key) => Object.hasOwn(tracks, key));
    return { ...run.values, ...globals, [HELD]: held.sort().join(" ") };
  }

  /** An undo step that holds the whole scene. Its files stay in the library. It is never stored, so it keeps the room. */
  #captureAll(): Change {
    const { choices, player } = this;
    try {
      return { choices, saved: { ...captureAtRest(player.composition, { camera: true }), media: [] } };
    } catch {
      // A sketch whose state cannot be stored must still let the artist leave it.
      return { choices, saved: { ...captureAtRest(player.composition, { state: false }), media: [] } };
    }
  }

  /** Applies an undo step, and returns the step that reverses it. The sketch or the piece may have changed since. */
  #revert(change: Change): Change {
    const { composition, run } = this.player;
    const { sketches, library } = this.loader;
    let opposite: Change;
    if ("saved" in change) {
      const { scene, globals = {} } = change.saved;
      const saved = {
        ...change.saved,
        scene: fitScene(sketches, scene),
        globals: { ...globals, ...fitCues(sketches, globals) },
      };
      opposite = this.#captureAll();
      composition.open(resumeScene(saved, sketches, library));
    } else {
      const now = this.#values();
      const others = Object.entries(change.values).filter(([key]) => key === HELD || isGlobalKey(key));
      const values = { ...fittingValues(run.sketch, change.values), ...Object.fromEntries(others) };
      opposite = {
        choices: this.choices,
        values: {
          ...Object.fromEntries(Object.keys(values).map((key) => [key, now[key]])),
          ...this.#morphsOf(values),
        },
      };
      this.#apply({ ...values, [MORPHS]: change.values[MORPHS] ?? "{}" });
    }
    this.choices = change.choices;
    return opposite;
  }
}
