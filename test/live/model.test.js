// Plays random sessions in the studio, and after each action checks that what is on screen is what would be kept.
// `CASES=20000 npx vitest run live/model --test-timeout 0` looks harder.

/* oxlint-disable vitest/no-standalone-expect -- the actions and the session assert, inside the one test. */

import fc from "fast-check";
import { defineSketch, param } from "somscape";
import { afterEach, expect, test, vi } from "vitest";
import { cuesOf } from "../../src/composition/cue.ts";
import { binOf } from "../../src/composition/globals.ts";
import { readTracks, writeTracks } from "../../src/composition/modulators/keyframes.ts";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { captureForStill } from "../../src/formats/scene/withheld.ts";
import { TakeWriter } from "../../src/formats/take/writer.ts";
import { openScene } from "../../src/media/open-scene.ts";
import { layerScenes, withoutPresses } from "../../src/sketch/run/scene.ts";
import { encodeState, hashOf } from "../../src/sketch/run/state.ts";
import { paintPicture } from "../helpers/library.js";
import { createLoader, startStudio } from "../helpers/player.js";
import { openTake, replay } from "../helpers/takes.js";

const pictures = ["start", "cat", "dog", "owl"].map((id, i) =>
  paintPicture(id, 3 + i, 3, (x, y) => [60 * x, 80 * y, 60 * i]),
);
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
  setup: ({ params: { side } }) => ({ nodes: new Float32Array(2 * side), sum: 0.5 }),
  step(state, { params: { pace }, source, random, heat }) {
    state.nodes.set(source.samples(random, 1, { position: 1 }), 2 * random.int(state.nodes.length / 2));
    state.sum += pace * heat;
  },
  draw() {},
});
const sketches = new Map([
  ["net", net],
  ["twin", { ...net, title: "Twin", defaults: { source: "start", pace: 2 } }],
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

/** All that drawing reads. */
function frameOf({ sketch, values, state, stage, heat, time, fade, layers = [], trail }) {
  const others = [
    fade && [fade.share, frameOf(fade.from)],
    [...layers].map(([n, layer]) => [n, frameOf(layer)]),
    trail?.echoes.map(({ clock, moment }) => [trail.clock - clock, frameOf(moment())]),
  ];
  return hashOf(encodeState([sketch.title, values, state, stage, heat, time, others]));
}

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

class Session {
  /** For each step of the undo history: how things stood before it. */
  past = [];
  saved = [];
  gestures = 0;

  async start(opening) {
    this.studio = await startStudio(sketches, { stored: pictures, ...opening });
    this.past = [];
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
    const { composition } = this;
    const before = {
      settings: settingsOf(composition),
      frame: frameOf(composition.moment()),
      run: composition.run,
      morphs: { ...composition.morphs },
    };
    await this.send(...commands);
    const whole = touchesMap || composition.run !== before.run;
    const cutShort = Object.keys(before.morphs).some((key) => composition.morphs[key] !== before.morphs[key]);
    if (whole || cutShort || JSON.stringify(settingsOf(composition)) !== JSON.stringify(before.settings))
      this.past.push({ ...before, whole, exact: true });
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
    expect([opened.run.hash(), frameOf(opened.moment())]).toEqual([
      composition.run.hash(),
      frameOf(composition.moment()),
    ]);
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
    ),
    (session, values) => session.set(values),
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
    fc.tuple(fc.constantFrom("source", "background", "bin.pictures"), fc.integer({ min: 1, max: 3 })),
    (session, [key, i]) =>
      (key === "source" && session.composition.run.piece === "page") ||
      session.set({ [key]: pictures[i].id }, [pictures[i]]),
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
    (session, cue) => session.composition.globals[`cue.${cue}`] && session.set({ cue }),
  ],
  keyframe: [
    fc.record({ at: fc.constantFrom(0, 0.1, 0.5), value: fc.integer({ min: 0, max: 10 }) }),
    (session, keyframe) => {
      const { pace = [] } = readTracks(session.composition.globals["timeline.keys"]);
      return session.set({ "timeline.keys": writeTracks({ pace: [...pace, keyframe] }) });
    },
  ],
  play: [
    fc.constantFrom(1, 2, 7),
    async (session, frames) => {
      await session.studio.frames(frames);
      if (frames > 0) for (const step of session.past) step.exact = step.whole;
    },
  ],
  undo: [
    fc.constant(),
    async (session) => {
      const before = session.past.pop();
      await session.send({ type: "undo" });
      if (!before) return;
      expect(settingsOf(session.composition)).toEqual(before.settings);
      if (before.exact) expect(frameOf(session.composition.moment())).toBe(before.frame);
      else for (const step of session.past) step.exact = step.whole;
    },
  ],
  save: [
    fc.constant(),
    (session) =>
      void session.saved.push({ file: session.file, frame: frameOf(session.composition.moment()) }),
  ],
  open: [
    fc.constant(),
    async (session) => {
      const { file, frame } = session.saved.at(-1) ?? {};
      if (!file) return;
      await session.edit([{ type: "open", saved: readSceneFile(file, "a.scene") }], true);
      expect(frameOf(session.composition.moment())).toBe(frame);
    },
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
      const [{ saved, choices }, frame] = [
        session.studio.handler.work(),
        frameOf(session.composition.moment()),
      ];
      await session.start({ saved: readSceneFile(writeSceneFile(saved), "autosave"), choices });
      expect(frameOf(session.composition.moment())).toBe(frame);
    },
  ],
};

const commands = Object.entries(ACTIONS).map(([name, [argument, act]]) =>
  argument.map((given) => ({
    check: () => true,
    async run(_model, session) {
      await act(session, given);
      expect(session.studio.seen.problems).toEqual([]);
      await session.check();
    },
    toString: () => `${name}(${JSON.stringify(given) ?? ""})`,
  })),
);

afterEach(() => vi.unstubAllGlobals());

test("after any session, a saved scene, undo and the take all give what was on screen", async () => {
  await fc.assert(
    fc.asyncProperty(fc.commands(commands, { maxCommands: 24, size: "max" }), async (sequence) => {
      const session = await new Session().start({ settings: { piece: "net" } });
      await session.check();
      await fc.asyncModelRun(() => ({ model: {}, real: session }), sequence);
      if (session.take) await session.stopTake();
      expect(session.studio.seen.problems).toEqual([]);
    }),
    { seed: Number(process.env.SEED ?? 13), numRuns: Number(process.env.CASES ?? 60) },
  );
});
