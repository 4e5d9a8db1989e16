// Plays each piece on each kind of source, and checks that every way of keeping or sending it gives what was on
// screen. A piece gets one source here. With `MATRIX=full` it gets them all, alone and as an upper layer.

import { decode, encode } from "@msgpack/msgpack";
import { expect, test, vi } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Replay } from "../../src/composition/replay.ts";
import { Film } from "../../src/export/film.ts";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { captureForStill } from "../../src/formats/scene/withheld.ts";
import { TakeWriter } from "../../src/formats/take/writer.ts";
import { PlaylistPlayer } from "../../src/kiosk/browser/playlist-player.ts";
import { Player } from "../../src/live/player/player.ts";
import { openScene } from "../../src/media/open-scene.ts";
import { keyInLayer } from "../../src/sketch/params/layers.ts";
import { hashOf } from "../../src/sketch/run/state.ts";
import { cameraFrames, paintClip, paintFolder, segmentResponse, steadyTimes } from "../helpers/clips.js";
import { areFinite, frameOf, marksOf } from "../helpers/frames.js";
import { library, paintPicture } from "../helpers/library.js";
import { createLoader, startStudio } from "../helpers/player.js";
import { smallest } from "../helpers/smallest.js";
import { openTake } from "../helpers/takes.js";
import { watchStudio } from "../helpers/views.js";

const stripes = (i, x, y) => [(40 * (x + i)) % 256, 20 * y, (90 * i) % 256];
const FILES = {
  picture: paintPicture("photo", 32, 24, (x, y) => [8 * x, 10 * y, 90]),
  clip: paintClip("dance.mp4", steadyTimes(30, 30), 1, stripes),
  folder: paintFolder("works", 5, stripes),
  table: { id: "rows", name: "rows.csv", kind: "table", bytes: Buffer.from("a,b\n1,2\n3,1\n2,5\n4,4\n") },
};
/** Small stand-ins for the pictures that the pieces have by default. */
const BUNDLED = [...library.values()].map((file, i) =>
  file.kind === "picture" ? paintPicture(file.id, 32, 24, (x, y) => stripes(i, x, y)) : file,
);
const STORED = [...BUNDLED, ...Object.values(FILES)];
const CAMERA = cameraFrames(3);

/** What to set, beside the piece, to give it each kind of source. */
const SOURCES = {
  picture: { source: "photo", "source.second": FILES.clip.id, "source.mix": 0.3 },
  clip: { source: FILES.clip.id, "clip.from": 0.2, "clip.speed": 3 },
  folder: { source: FILES.folder.id, "clip.speed": 8 },
  fractal: { source: "fractal", "fractal.detail": 240, "source.crop": "20:1" },
  camera: { source: "live", "sample.by": "presence" },
  text: { source: "text", "source.crop": "20:1" },
  table: { data: "rows" },
};

const takes = ({ params, usesSource }, kind) => (kind === "table" ? "data" in params : usesSource !== false);
const forms = [...sketches].flatMap(([piece, sketch]) =>
  (sketch.isFine ? [false, true] : [false]).map((fine) => ({ piece, sketch, fine })),
);
const all = forms.flatMap((form, i) => {
  const kinds = Object.keys(SOURCES).filter((kind) => takes(form.sketch, kind));
  return (kinds.length > 0 ? kinds : ["none"]).flatMap((kind, k, { length }) =>
    [1, 2].map((layer) => ({ ...form, kind, layer, quick: k === i % length && layer === 1 + (i % 5 === 1) })),
  );
});
const cases = all.filter(({ quick }) => quick || process.env.MATRIX === "full");

/** A piece at its smallest. As an upper layer it has trails too, and lies over a slow weave. */
function settingsOf({ piece, sketch, fine, kind, layer }) {
  const own = {
    ...smallest(sketch),
    ...(sketch.isFine && { fine }),
    ...("mosaic" in sketch.params && { mosaic: "photo" }),
    ...SOURCES[kind],
  };
  if (layer === 1) return { piece, ...own };
  const upper = Object.entries(own).map(([key, value]) => [keyInLayer(layer, key), value]);
  const lower = { piece: "weave", side: 16, source: "photo", "time.speed": 0.8, "finish.trails": 0.1 };
  return { ...lower, "layer.2.piece": piece, ...Object.fromEntries(upper) };
}

const shown = (composition) => frameOf(composition.moment());

async function reopen(saved, stored = BUNDLED) {
  const file = readSceneFile(writeSceneFile(saved), "a.scene");
  return openScene(createLoader(sketches, stored), { saved: file, warn: expect.fail });
}

/** Some frames of a film, by a new `Film` that starts at the first of them. */
async function filmed(origin, shot, from, to, checkpoint) {
  const [film, frames] = [new Film(origin, shot), []];
  if (checkpoint) film.restore(checkpoint);
  await film.approach(from);
  Array.from(film.reach(from));
  const reached = film.checkpoint(from);
  for (let frame = from; frame < to; frame++) {
    await film.load(frame);
    const moment = film.moment(frame);
    frames.push(frameOf(moment));
    expect(frame !== 1 || areFinite(marksOf(moment)), "its marks are finite").toBe(true);
  }
  return { frames, checkpoint: reached };
}

/** A range is that part of the whole, whether it is reached by playing or from a job's checkpoint. */
async function checkRanges(origin, shot) {
  const { frames } = await filmed(origin, shot, 0, shot.frames);
  const range = await filmed(origin, shot, 2, shot.frames);
  const job = await filmed(origin, shot, 2, shot.frames, range.checkpoint);
  expect([range.frames, job.frames], "a range").toEqual([frames.slice(2), frames.slice(2)]);
}

/** Starts a show of a scene file, and gives it once it plays. */
async function startShow({ player }, file, checkpoint) {
  const entry = { name: "a.scene", scene: "files/0", settings: {}, globals: {}, files: {}, seconds: 60 };
  vi.stubGlobal("fetch", async (url) => (url === entry.scene ? new Response(file) : segmentResponse(url)));
  const mount = (composition) => new Player(composition, player.surface, player.screen);
  const show = new PlaylistPlayer({ entries: [entry] }, createLoader(sketches, BUNDLED), mount);
  show.checkpoint = checkpoint;
  const started = await new Promise((resolve) => {
    show.onMessage = (message) => message.type === "starting" || resolve(message);
    show.start();
  });
  expect(started, "a show").toMatchObject({ type: "started", resumed: !!checkpoint });
  await vi.advanceTimersByTimeAsync(0);
  return show;
}

test.each(cases)("$piece (fine: $fine) on $kind, in layer $layer", async (given) => {
  const isCamera = given.kind === "camera";
  const studio = await startStudio(sketches, { stored: STORED, settings: settingsOf(given), draws: false });
  const { player, handler, send, seen, frames, join, until, isInStep } = watchStudio(studio);
  const { composition } = player;
  const [writer, view, live] = [new TakeWriter(composition), join(), []];
  player.onStep = () => {
    writer.stepped(0);
    live.push(shown(composition));
  };
  for (const bytes of CAMERA) {
    if (isCamera) await send({ type: "frame", bytes });
    await frames(3);
  }
  const before = shown(composition);

  // Nothing that is stored holds a camera's frame, only the map that learned from it.
  const kept = (each) => (isCamera ? hashOf(each.snapshot({ feed: null, tick: 0 })) : shown(each));
  const saved = handler.capture();
  expect(kept(await reopen(saved)), "a scene").toEqual(kept(composition));
  const still = captureForStill(composition, (id) => library.has(id), false);
  expect(kept(await reopen(still, STORED)), "a still").toEqual(kept(composition));

  await send({ type: "set", values: { piece: "lesson", "layer.2.piece": "none" } }, "undo");
  expect(shown(composition), "undo").toBe(before);

  await until(() => isInStep(view));
  expect([view.losses, live.includes(shown(view.follower.player.composition))], "a view").toEqual([[], true]);

  const take = await openTake(Buffer.concat(writer.close()));
  const origin = await take.play(sketches);
  const whole = await filmed(origin, { fps: 60, frames: live.length + 1 }, 1, live.length + 1);
  expect(whole.frames, "a take").toEqual(live);
  await checkRanges(origin, { fps: 24, frames: 5 });

  // A film of the camera is refused, unless it is a take's.
  if (!isCamera) await checkRanges(new Replay(await reopen(saved)), { fps: 24, frames: 5, loop: true });

  const show = await startShow(studio, writeSceneFile(saved));
  for (let tick = 0; tick < 4; tick++) show.player.step();
  const checkpoint = decode(encode(show.save(), { ignoreUndefined: true }));
  const resumed = (await startShow(studio, writeSceneFile(saved), checkpoint)).player.composition;
  // A show keeps only the settings of a piece on the camera.
  const checked = (each) => (isCamera ? each.run.values : shown(each));
  expect([checked(resumed), !checkpoint.snapshot], "a checkpoint").toEqual([
    checked(show.player.composition),
    isCamera,
  ]);
  expect(seen.problems).toEqual([]);
});
