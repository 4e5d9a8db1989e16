// Plays random sessions in the studio, and after each action checks that what is on screen is what would be kept.
// `CASES=20000 npx vitest run live/model --test-timeout 0` looks harder.

/* oxlint-disable vitest/no-standalone-expect -- the actions and the session assert, inside the one test. */

import fc from "fast-check";
import { defineSketch, param } from "somscape";
import { afterEach, expect, test, vi } from "vitest";
import { Composition } from "../../src/composition/composition.ts";
import { cuesOf } from "../../src/composition/cue.ts";
import { binOf } from "../../src/composition/globals.ts";
import { readTracks, writeTracks } from "../../src/composition/modulators/keyframes.ts";
import { breed, variedKeys } from "../../src/export/variations/breed.ts";
import { captureScene } from "../../src/formats/scene/capture.ts";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { captureForStill } from "../../src/formats/scene/withheld.ts";
import { TakeWriter } from "../../src/formats/take/writer.ts";
import { Random } from "../../src/math/random.ts";
import { openScene } from "../../src/media/open-scene.ts";
import { showsCamera } from "../../src/sketch/params/layers.ts";
import { layerScenes, withoutPresses } from "../../src/sketch/run/scene.ts";
import { cameraFrames, paintClip, paintFolder, steadyTimes } from "../helpers/clips.js";
import { frameOf } from "../helpers/frames.js";
import { paintPicture } from "../helpers/library.js";
import { createLoader, startStudio } from "../helpers/player.js";
import { openTake, replay } from "../helpers/takes.js";
import { DELAY, watchStudio } from "../helpers/views.js";

const paint = (i, x, y) => [(60 * x) % 256, (80 * y) % 256, (60 * i) % 256];
const pictures = [
  ...["start", "cat", "dog", "owl"].map((id, i) => paintPicture(id, 3 + i, 3, (x, y) => paint(i, x, y))),
  paintClip("dance.mp4", steadyTimes(30, 60), 0.5, paint),
  paintFolder("works", 3, paint),
];
const [CLIP, FOLDER] = pictures.slice(-2).map(({ id }) => id);
const CAMERA = cameraFrames(2);
const params = {
  pace: param.number(1, { min: 0, max: 10 }),
  ink: param.color("#102030"),
  side: param.int(2, { min: 2, max: 4, restart: true }),
};
const net = defineSketch({
  title: "Net",
  params,
  defaults: { source: "start" },
  presets: { quick: { pace: 9, "source.crop": "1:1" }, wide: { side: 3, "frame.margin": 0.2 } },
  setup: ({ params: { side } }) => ({
    nodes: new Float32Array(2 * side),
    flow: undefined,
    isNew: true,
    sum: 0.5,
  }),
  step(state, { params: { pace }, source, random, heat, flow }) {
    [state.flow, state.isNew] = [flow?.moves[0], undefined];
    state.nodes.set(source.samples(random, 1, { position: 1 }), 2 * random.int(state.nodes.length / 2));
    state.sum += pace * heat;
  },
  draw() {},
});
const sketches = new Map([
  ["net", net],
  ["twin", { ...net, title: "Twin", showsFolder: true, defaults: { source: "start", pace: 2 } }],
  [
    "page",
    {
      ...net,
      title: "Page",
      usesSource: false,
      defaults: {},
      presets: { quick: { pace: 9 }, wide: { side: 3 } },
      step: (state) => void state.sum++,
    },
  ],
]);

/** The settings that undo must bring back, whatever has played since. */
function settingsOf({ run, globals, timeline }) {
  const lasting = Object.entries(globals).filter(([key]) => !/^timeline\.(seek|playing)$/.test(key));
  const tracks = Object.keys(readTracks(globals["timeline.keys"]));
  const values = withoutPresses(run.sketch, run.values);
  return {
    piece: run.piece,
    seed: run.seed,
    values,
    lasting,
    held: timeline.held.filter((key) => tracks.includes(key)).sort(),
  };
}

/** The values of every layer of a run or a cue. */
const valuesIn = (look) =>
  [...layerScenes(sketches, look).values()].flatMap(({ values }) => Object.values(values));

const usesCamera = ({ runs }) => runs.some(({ values }) => showsCamera(values));

/** What a stored scene must show. It holds no frame of the camera, only what was learned from it. */
const storedFrameOf = (composition) =>
  usesCamera(composition)
    ? Buffer.from(composition.snapshot({ feed: null, tick: 0, globals: {} })).toString("base64")
    : frameOf(composition.moment());

class Session {
  /** For each step of the undo history: how things stood before it. */
  past = [];
  saved = [];
  gestures = 0;

  async start(opening) {
    this.studio = watchStudio(await startStudio(sketches, { stored: pictures, ...opening }));
    Object.assign(this, { past: [], view: undefined, waiting: undefined, shown: new Set() });
    const { player } = this.studio;
    const { onFrame } = player;
    player.onFrame = () => this.frame(onFrame);
    return this;
  }

  get composition() {
    return this.studio.player.composition;
  }

  async send(...commands) {
    for (const command of commands) this.studio.handler.send(command);
    await this.studio.handler.settled();
  }

  /** Does something that undo must take back in one step, if it changes anything. */
  async edit(commands, touchesMap = false) {
    const record = this.beforeEdit(touchesMap);
    await this.send(...commands);
    record();
  }

  /** Call the result after the edit. */
  beforeEdit(touchesMap) {
    const { composition } = this;
    const before = {
      settings: settingsOf(composition),
      frame: frameOf(composition.moment()),
      run: composition.run,
      morphs: { ...composition.morphs },
    };
    return () => {
      const whole = touchesMap || composition.run !== before.run;
      const cutShort = Object.keys(before.morphs).some(
        (key) => composition.morphs[key] !== before.morphs[key],
      );
      if (whole || cutShort || JSON.stringify(settingsOf(composition)) !== JSON.stringify(before.settings))
        this.past.push({ ...before, whole, exact: true });
    };
  }

  /** A cue that waits goes on the first frame of the next beat. */
  frame(onFrame) {
    const { composition, waiting } = this;
    if (this.view) this.shown.add(frameOf(composition.moment()));
    if (!waiting || Math.floor(composition.beat) === waiting.beat) return onFrame();
    for (const step of this.past) step.exact = step.whole;
    const record = this.beforeEdit(false);
    onFrame();
    record();
    expect(composition.lastCue).toBe(waiting.cue);
    this.waiting = undefined;
  }

  /** The view comes to show what the studio showed, without ever starting over. */
  async checkView() {
    const { view, studio } = this;
    await ACTIONS.play[1](this, DELAY + 1);
    for (let frames = 0; frames < 200 && !studio.isInStep(view); frames++) await ACTIONS.play[1](this, 1);
    expect([view.losses, studio.isInStep(view)]).toEqual([[], true]);
    expect(this.shown.has(frameOf(view.follower.player.composition.moment()))).toBe(true);
  }

  set(values, media) {
    return this.edit([{ type: "set", values, media }], Boolean(values.scatter || values.reheat));
  }

  async stopTake() {
    const { writer, parts } = this.take;
    this.take = undefined;
    await writer.settled();
    const take = await openTake(Buffer.concat([...parts, ...writer.close()]));
    const played = await replay(take, sketches);
    take.apply(played);
    expect(played.hash()).toBe(this.composition.hash());
    expect(frameOf(played.moment())).toBe(frameOf(this.composition.moment()));
    for (const id of take.library.keys()) expect(this.usedInTake).toContain(id);
  }

  /** The pictures that the work shows, or that its cues and its bin hold. */
  inUse() {
    const { runs, globals } = this.composition;
    const looks = [...runs, ...cuesOf(globals)].flatMap(valuesIn);
    return pictures
      .map(({ id }) => id)
      .filter((id) => [...looks, ...binOf(globals["bin.pictures"])].includes(id));
  }

  async check() {
    const { composition } = this;
    if (this.take) this.usedInTake.push(...this.inUse());
    const file = writeSceneFile(this.studio.handler.capture());
    const saved = readSceneFile(file, "a.scene");
    expect(
      saved.media
        .map(({ id }) => id)
        .filter((id) => id !== "spartan")
        .sort(),
    ).toEqual(this.inUse().sort());
    const warn = vi.fn();
    const opened = await openScene(createLoader(sketches), { saved, warn });
    expect(warn).not.toHaveBeenCalled();
    expect(settingsOf(opened)).toEqual(settingsOf(composition));
    expect(storedFrameOf(opened)).toBe(storedFrameOf(composition));
    const kept = Composition.restore(composition.snapshot({ feed: null }), sketches, composition.run.library);
    expect(opened.run.hash()).toBe(kept.run.hash());
    const shown = composition.runs.flatMap(valuesIn);
    for (const { id } of captureForStill(composition, () => false, true).media) expect(shown).toContain(id);
    this.file = file;
  }
}

const ACTIONS = {
  slider: [fc.record({ pace: fc.integer({ min: 0, max: 10 }) }), (session, values) => session.set(values)],
  control: [
    fc.constantFrom(
      { ink: "#ff0000" },
      { side: 4 },
      { seed: 5 },
      { scatter: true },
      { tempo: 90 },
      { "time.speed": 0.3 },
      { "time.speed": 2.5 },
      { "lfo.1.target": "pace" },
      { "lfo.2.target": "layer.2.pace" },
      { "layer.solo": 1 },
      { "lfo.3.target": "frame.zoom" },
      { "frame.drift": 1, "frame.zoom": 3 },
      { "cue.wait": "beat", tempo: 300 },
      { seed: 6, crossfade: 0.2 },
    ),
    (session, values) => session.set(values),
  ],
  eye: [
    fc.record({ zoom: fc.constantFrom(0.5, 4), turn: fc.constantFrom(0, 30) }),
    (session, move) =>
      session.edit([
        { type: "pan", moves: "eye", from: { x: 0.2, y: 0.4 }, to: { x: 0.5, y: 0.5 }, ...move },
      ]),
  ],
  moving: [
    fc.constantFrom(
      { source: CLIP },
      { source: CLIP, "sample.by": "presence", "source.follow": true },
      { source: FOLDER },
      { source: "live" },
      { "source.mask": CLIP },
      { "source.second": FOLDER },
      { "clip.speed": 8 },
      { "clip.from": 0.2 },
      { "lfo.4.target": "clip.speed" },
    ),
    (session, values) => session.composition.run.piece === "page" || session.set(values),
  ],
  camera: [
    fc.nat(CAMERA.length - 1),
    (session, i) =>
      showsCamera(session.composition.run.values) && session.send({ type: "frame", bytes: CAMERA[i] }),
  ],
  preset: [fc.constantFrom("quick", "wide"), (session, preset) => session.set({ preset })],
  piece: [fc.constantFrom(...sketches.keys()), (session, piece) => session.set({ piece })],
  layer: [
    fc.tuple(fc.constantFrom(2, 2, 3), fc.constantFrom("none", ...sketches.keys())),
    (session, [layer, piece]) => session.set({ [`layer.${layer}.piece`]: piece }),
  ],
  inLayer: [
    fc.constantFrom(
      ["pace", 4],
      ["side", 3],
      ["seed", 8],
      ["preset", "quick"],
      ["opacity", 0.5],
      ["blend", "screen"],
      ["time.speed", 0.4],
      ["source", "owl"],
      ["source", CLIP],
      ["source", "first"],
    ),
    (session, [key, value]) => {
      const [layer, run] = [...session.composition.run.layers].at(-1) ?? [];
      if (run && (key !== "source" || run.piece !== "page"))
        return session.set({ [`layer.${layer}.${key}`]: value });
    },
  ],
  finish: [
    fc.constantFrom(
      { "finish.look": "club" },
      { "finish.look": "none" },
      { "finish.trails": 0.1 },
      { "finish.palette": "cat" },
    ),
    (session, values) => session.set(values),
  ],
  swap: [
    fc.constantFrom(2, 3),
    (session, layer) => session.composition.run.layers.has(layer) && session.set({ "layer.swap": layer }),
  ],
  picture: [
    fc.tuple(
      fc.constantFrom("source", "background", "bin.pictures"),
      fc.integer({ min: 1, max: pictures.length - 1 }),
    ),
    (session, [key, i]) =>
      (key === "source" && session.composition.run.piece === "page") ||
      session.set({ [key]: pictures[i].id }, [pictures[i]]),
  ],
  bin: [
    fc.tuple(fc.integer({ min: 1, max: pictures.length - 1 }), fc.boolean()),
    (session, [i, kept]) =>
      session.edit([{ type: "bin", id: pictures[i].id, kept, media: kept ? [pictures[i]] : [] }]),
  ],
  stroke: [
    fc.nat(3),
    async (session, frames) => {
      if (session.composition.run.piece === "page") return;
      const press = (x) => ({
        type: "press",
        at: { x, y: 0.5 },
        dragging: x > 0.2,
        gesture: session.gestures,
      });
      session.gestures++;
      await session.edit([press(0.2)], true);
      await ACTIONS.play[1](session, frames);
      await session.send(press(0.7), { type: "release" });
    },
  ],
  store: [
    fc.tuple(fc.integer({ min: 1, max: 2 }), fc.constantFrom(0, 0.1)),
    (session, [cue, seconds]) => session.edit([{ type: "store", cue, name: "", seconds }]),
  ],
  cue: [
    fc.integer({ min: 1, max: 2 }),
    async (session, cue) => {
      const { globals, beat } = session.composition;
      if (!globals[`cue.${cue}`] || session.waiting) return;
      const before = settingsOf(session.composition);
      await session.set({ cue });
      if (globals["cue.wait"] === "no") return;
      expect(settingsOf(session.composition)).toEqual(before);
      session.waiting = { cue, beat: Math.floor(beat) };
    },
  ],
  keyframe: [
    fc.record({ at: fc.constantFrom(0, 0.1, 0.5), value: fc.integer({ min: 0, max: 10 }) }),
    (session, keyframe) => {
      const { pace = [] } = readTracks(session.composition.globals["timeline.keys"]);
      return session.set({ "timeline.keys": writeTracks({ pace: [...pace, keyframe] }) });
    },
  ],
  play: [
    fc.constantFrom(1, 2, 7, 13),
    async (session, frames) => {
      await session.studio.frames(frames);
      if (frames > 0) for (const step of session.past) step.exact = step.whole;
    },
  ],
  undo: [
    fc.constant(),
    async (session) => {
      // Undo takes back a cue that is waiting, and nothing else.
      const before = session.waiting ? { settings: settingsOf(session.composition) } : session.past.pop();
      session.waiting = undefined;
      await session.send({ type: "undo" });
      if (!before) return;
      expect(settingsOf(session.composition)).toEqual(before.settings);
      // Undo does not take back what the camera sees.
      if (before.exact && !usesCamera(session.composition))
        expect(frameOf(session.composition.moment())).toBe(before.frame);
      else for (const step of session.past) step.exact = step.whole;
    },
  ],
  save: [
    fc.constant(),
    (session) => void session.saved.push({ file: session.file, frame: storedFrameOf(session.composition) }),
  ],
  open: [
    fc.constant(),
    async (session) => {
      const { file, frame } = session.saved.at(-1) ?? {};
      if (!file) return;
      await session.edit([{ type: "open", saved: readSceneFile(file, "a.scene") }], true);
      session.waiting = undefined;
      expect(storedFrameOf(session.composition)).toBe(frame);
    },
  ],
  // As the sheet breeds a close relative, and opens it.
  vary: [
    fc.nat(9),
    async (session, seed) => {
      const { composition } = session;
      const { sketch, values, library } = composition.run;
      const [hash, child] = [
        composition.hash(),
        Composition.restore(composition.snapshot(), sketches, library),
      ];
      child.set(breed(sketch, values, variedKeys(sketch, values), 0.8, new Random(seed)));
      child.step();
      expect(composition.hash()).toBe(hash);
      await session.edit([{ type: "open", saved: captureScene(child, { camera: true }) }], true);
      session.waiting = undefined;
      expect(frameOf(composition.moment())).toBe(frameOf(child.moment()));
    },
  ],
  view: [
    fc.constant(),
    (session) => (session.view ? session.checkView() : void (session.view = session.studio.join())),
  ],
  take: [
    fc.constant(),
    (session) => {
      if (session.take) return session.stopTake();
      const [writer, parts] = [new TakeWriter(session.composition), []];
      session.studio.player.onStep = () =>
        session.take && (writer.stepped(300), parts.push(...writer.drain()));
      Object.assign(session, { take: { writer, parts }, usedInTake: ["spartan"] });
    },
  ],
  reload: [
    fc.constant(),
    async (session) => {
      if (session.take) await session.stopTake();
      const [{ saved, choices }, frame] = [session.studio.handler.work(), storedFrameOf(session.composition)];
      await session.start({ saved: readSceneFile(writeSceneFile(saved), "autosave"), choices });
      expect(storedFrameOf(session.composition)).toBe(frame);
    },
  ],
};

const commandOf = (name, given) => ({
  check: () => true,
  async run(_model, session) {
    await ACTIONS[name][1](session, given);
    expect(session.studio.seen.problems).toEqual([]);
    await session.check();
  },
  toString: () => `${name}(${JSON.stringify(given) ?? ""})`,
});
const commands = Object.entries(ACTIONS).map(([name, [argument]]) =>
  argument.map((given) => commandOf(name, given)),
);
/** Chance alone would seldom bring many features together, so a session starts with some of these. */
const openings = fc.subarray([
  ["moving", { source: CLIP }],
  ["store", [1, 0.1]],
  ["moving", { source: "live" }],
  ["camera", 0],
  ["layer", [2, "twin"]],
  ["finish", { "finish.trails": 0.1 }],
  ["store", [2, 0.1]],
  ["control", { "cue.wait": "beat", tempo: 300 }],
  ["take"],
  ["view"],
]);

afterEach(() => vi.unstubAllGlobals());

test("after any session, a saved scene, undo, the take and a view all give what was on screen", async () => {
  await fc.assert(
    fc.asyncProperty(
      openings,
      fc.commands(commands, { maxCommands: 24, size: "max" }),
      async (opening, sequence) => {
        const session = await new Session().start({ settings: { piece: "net" } });
        for (const [name, given] of opening) await ACTIONS[name][1](session, given);
        await session.check();
        await fc.asyncModelRun(() => ({ model: {}, real: session }), sequence);
        if (session.view) await session.checkView();
        if (session.take) await session.stopTake();
        vi.clearAllMocks();
        expect(session.studio.seen.problems).toEqual([]);
      },
    ),
    { seed: Number(process.env.SEED ?? 13), numRuns: Number(process.env.CASES ?? 40) },
  );
});
