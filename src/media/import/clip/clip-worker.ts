import { causeOf } from "../../../math/message.ts";
import { clipOf } from "../../../sources/clip.ts";
import { CUT_SHORT } from "../../../sources/clip-limits.ts";
import { HEAD_BYTES, keyOf, statedSize } from "../../../sources/footage.ts";
import { Unsupported } from "../limits.ts";
import type { Decoded } from "./decoded.ts";
import type { ClipJob, ClipReply, ClipStage } from "./index.ts";
import { isFilm, openGif, openSequence } from "./pictures.ts";
import { ClipStore } from "./store.ts";
import { openVideo } from "./video.ts";
import { writeClip } from "./write.ts";

/** The file that is kept for what turns out not to be a clip, so that it is not looked at again. */
const NO_CLIP = new Uint8Array();

const reply = (message: ClipReply): void => self.postMessage(message);

/** Reports a stage's progress in whole percents. */
function reporter(stage: ClipStage, folder: string): (share: number) => void {
  let last = -1;
  return (share) => {
    const percent = Math.floor(100 * share);
    if (percent !== last) reply({ stage, folder, share: (last = percent) / 100 });
  };
}

async function work({ files: given, forced }: ClipJob, store: ClipStore): Promise<Uint8Array<ArrayBuffer>> {
  const files = given.map((file) => store.readable(file));
  const key = await keyOf(files, forced);
  // What is no clip must get by without a server.
  const found = await store.find(key).catch(() => undefined);
  if (found) return found;

  const write = async (decoded?: Decoded): Promise<Uint8Array<ArrayBuffer>> =>
    decoded
      ? writeClip(
          decoded,
          key.folder,
          (bytes) => store.putSegment(key, bytes),
          reporter("Decoding", key.folder),
        )
      : NO_CLIP;
  const decode = async (): Promise<Uint8Array<ArrayBuffer>> => {
    if (files.length > 1) return write(forced || (await isFilm(files)) ? openSequence(files) : undefined);
    const head = await files[0].read(0, HEAD_BYTES);
    if (statedSize(head) > files[0].size) throw new Unsupported(CUT_SHORT);
    const isGif = String.fromCharCode(...head.subarray(0, 3)) === "GIF";
    const converted = async (): Promise<Decoded> =>
      openVideo(store.readable(await store.convert(given[0], reporter("Converting", key.folder))));
    try {
      const decoded = await (isGif ? openGif : openVideo)(files[0]);
      return await write(decoded?.hdr ? await converted().catch(() => decoded) : decoded);
    } catch (error) {
      if (error instanceof Unsupported) throw error;
      const bytes = await write(await converted());
      return isGif && clipOf({ name: "", bytes })!.times.length < 2 ? NO_CLIP : bytes;
    }
  };
  const bytes = await decode();
  await store.keep(key, bytes).catch((error: unknown) => bytes === NO_CLIP || Promise.reject(error));
  return bytes;
}

self.onmessage = ({ data: { job, base } }: MessageEvent<{ job: ClipJob; base: string }>) =>
  work(job, new ClipStore(base)).then(
    (bytes) => reply({ bytes }),
    (error: unknown) => reply({ reason: causeOf(error) }),
  );
