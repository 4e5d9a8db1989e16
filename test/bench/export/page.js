import { CCapture } from "ccapture.js";
import { sketches as pieces } from "../../../sketches/index.ts";
import { loadBundled } from "../../../src/media/bundled-media.ts";
import { createFrameDrawer } from "../../../src/export/browser/frame-drawer.ts";
import { yuvReader } from "../../../src/export/browser/pixels.ts";
import { toPng } from "../../../src/export/browser/png.ts";
import { record, seekFilm } from "../../../src/export/browser/record.ts";
import { VideoFileEncoder } from "../../../src/export/browser/video-encoder.ts";
import { Film } from "../../../src/export/film.ts";
import { bitrateFor } from "../../../src/export/formats.ts";
import { Run } from "../../../src/sketch/run/run.ts";
import { createScene, sceneMediaIds } from "../../../src/sketch/run/scene.ts";
import { Surface } from "../../../src/render/surface.ts";
import light from "./light-sketch.js";
import { Replay } from "../../../src/composition/replay.ts";
import { Composition } from "../../../src/composition/composition.ts";

const sketches = new Map([...pieces, ["light", light]]);
const upload = (name, body, position = 0) =>
  fetch(`/write?name=${name}&position=${position}`, { method: "POST", body: new Blob([body]) });

let shot, film, checkpoint, draw, canvas, planes;

async function ccapture(name, settings) {
  film.restore(checkpoint);
  const capturer = new CCapture({ format: "mp4", framerate: shot.fps, ...settings });
  await capturer.start();
  for (let frame = 0; frame < shot.frames; frame++) await capturer.capture(await draw(frame));
  await capturer.stop();
  await upload(`${name}.mp4`, await capturer.save(() => {}));
}

/** Each pass below films the same frames of the same sketch. */
window.bench = {
  /** Keeps every frame's planes for the encoder, and sends some frames losslessly to judge the videos by. */
  async prepare({ piece, judged, ...given }) {
    shot = given;
    const scene = createScene(sketches, { piece });
    const media = await Promise.all(sceneMediaIds(sketches, scene).map(loadBundled));
    film = new Film(
      new Replay(new Composition(new Run(scene, sketches, new Map(media.map((each) => [each.id, each]))))),
      shot,
    );
    draw = createFrameDrawer(film, await Surface.create(shot));
    await seekFilm(film, 0);
    checkpoint = film.checkpoint(0);
    const read = yuvReader(shot);
    planes = window.planes = [];
    for (let frame = 0; frame < shot.frames; frame++) {
      canvas = await draw(frame);
      planes.push((await read(canvas)).slice());
      if (judged.includes(frame)) await upload(`${frame}.png`, await toPng(canvas));
    }
  },

  async draw() {
    film.restore(checkpoint);
    // A canvas puts off its drawing until something takes the picture.
    for (let frame = 0; frame < shot.frames; frame++)
      new VideoFrame(await draw(frame), { timestamp: 0 }).close();
  },

  async encode() {
    const encoder = new VideoFileEncoder(
      shot,
      { codec: "h264" },
      async (frame) => planes[frame],
      async () => {},
    );
    await record(async (frame) => frame, 0, shot.frames, encoder);
    await encoder.save();
  },

  async somscape() {
    film.restore(checkpoint);
    const write = ({ data, position }) => upload("somscape.mp4", data, position);
    const encoder = new VideoFileEncoder(shot, { codec: "h264" }, yuvReader(shot), write);
    await record(draw, 0, shot.frames, encoder);
    await encoder.save();
  },

  /** As its README has it, with every default. */
  stock: () => ccapture("stock"),
  /** The same at somscape's bitrate, and so at about its picture quality. */
  matched: () => ccapture("matched", { bitrate: bitrateFor(shot) }),
};
