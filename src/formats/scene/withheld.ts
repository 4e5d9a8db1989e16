// A state can hold more of a picture than the artwork shows, such as its colors under a line of black ink.
// So a scene that goes out without the artist's files has its snapshot sealed, with those files as the key.

import { xchacha20poly1305 } from "@noble/ciphers/chacha";
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils";
import type { Composition } from "../../composition/composition.ts";
import { sceneMediaIds } from "../../sketch/run/scene.ts";
import { idOf } from "../../sources/media-id.ts";
import type { Library, Media } from "../../sources/media.ts";
import { withoutOriginal } from "../../sources/original.ts";
import { captureScene } from "./capture.ts";
import type { SavedScene, Withheld } from "./scene-file.ts";

const NONCE = 24;

/** A hash that identifies a picture's original file without revealing its digest, which is the key. */
const originOf = ({ digest }: Media): string | undefined => digest && idOf(utf8ToBytes(digest));

/** Browsers decode a photo differently, so the key comes from the photo's own file wherever that is known. */
function keyOf(withheld: readonly Withheld[], files: readonly Media[]): Uint8Array {
  const secrets = files.map((file, i) => (withheld[i].origin ? file.digest! : withoutOriginal(file.bytes)));
  return sha256(concatBytes(...secrets.map((secret) => hmac(sha256, "somscape snapshot", secret))));
}

function seal(snapshot: Uint8Array, key: Uint8Array): Uint8Array {
  // Taken from the content, the nonce makes equal stills equal files.
  const nonce = hmac(sha256, key, snapshot).subarray(0, NONCE);
  return concatBytes(nonce, xchacha20poly1305(key, nonce).encrypt(snapshot));
}

/**
 * A composition as a still carries it: without its cues and bin, which are not in the picture. Bundled files are
 * left out, and so are the artist's unless `embed` is set.
 */
export function captureForStill(
  composition: Composition,
  isBundled: (id: string) => boolean,
  embed: boolean,
): SavedScene {
  const { media, globals, ...captured } = captureScene(composition);
  const { runs, run } = composition;
  const shown = runs.flatMap((each) => sceneMediaIds(run.sketches, each.scene()));
  const files = media.filter(({ id }) => shown.includes(id) && !isBundled(id));
  const kept = Object.entries(globals!).filter(([key]) => !/^(cue|bin)\./.test(key));
  const saved = { ...captured, globals: Object.fromEntries(kept) };
  if (embed || files.length === 0) return { ...saved, media: files };
  const values = runs.flatMap((each) => Object.entries(each.values));
  const withheld = files.map((file) => {
    const [key] = values.find(([, value]) => value === file.id)!;
    return { id: file.id, kind: file.kind, key, origin: originOf(file) };
  });
  return { ...saved, media: [], withheld, snapshot: seal(saved.snapshot!, keyOf(withheld, files)) };
}

/** Whether a file is one that a still was saved without. */
export const isWithheld = ({ id, origin }: Withheld, file: Media): boolean =>
  origin ? originOf(file) === origin : file.id === id;

/** The scene with its snapshot open. The library must hold each withheld file under its id. */
export function unseal({ withheld, ...saved }: SavedScene, library: Library): SavedScene {
  if (!withheld || !saved.snapshot) return saved;
  const files = withheld.map(({ id }) => library.get(id)!);
  const [nonce, sealed] = [saved.snapshot.subarray(0, NONCE), saved.snapshot.subarray(NONCE)];
  try {
    return { ...saved, snapshot: xchacha20poly1305(keyOf(withheld, files), nonce).decrypt(sealed) };
  } catch (cause) {
    const names = files.map(({ name }) => `"${name}"`).join(" or ");
    throw new Error(`${names} has changed since this still was made from it.`, { cause });
  }
}
