import { xchacha20poly1305 } from "@noble/ciphers/chacha";
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { concatBytes } from "@noble/hashes/utils";
import type { Library, Media } from "../../sources/media.ts";
import type { Run } from "../../sketch/run/run.ts";
import { type SavedScene, saveRun, type Withheld } from "./scene-file.ts";
import { sceneMediaIds } from "../../sketch/run/scene.ts";

// A state can hold more of a picture than the artwork shows, such as its colors under a line of black ink.
// So a scene that goes out without the artist's files has its snapshot sealed, with those files as the key.

const NONCE = 24;

const keyOf = (files: readonly Media[]): Uint8Array =>
  sha256(concatBytes(...files.map(({ bytes }) => hmac(sha256, "somscape snapshot", bytes))));

function seal(snapshot: Uint8Array, key: Uint8Array): Uint8Array {
  // Taken from the content, the nonce makes equal stills equal files.
  const nonce = hmac(sha256, key, snapshot).subarray(0, NONCE);
  return concatBytes(nonce, xchacha20poly1305(key, nonce).encrypt(snapshot));
}

/**
 * A run as an export carries it. Bundled files are left out, and so are the artist's unless `embed` is set.
 * Files that were tried earlier are forgotten, with the history that names them.
 */
export function saveForExport(run: Run, isBundled: (id: string) => boolean, embed: boolean): SavedScene {
  const { scene: whole, media, snapshot } = saveRun(run);
  const present = { ...whole, values: run.values, events: [] };
  const used = sceneMediaIds(run.sketches, present);
  const own = media.filter(({ id }) => !isBundled(id));
  const files = own.filter(({ id }) => used.includes(id));
  const scene = files.length < own.length ? present : whole;
  if (embed || files.length === 0) return { scene, media: files, snapshot };
  const withheld = files.map(({ id, kind }) => ({
    id,
    kind,
    key: Object.keys(run.values).find((key) => run.values[key] === id)!,
  }));
  return { scene, media: [], withheld, snapshot: seal(snapshot!, keyOf(files)) };
}

/** The files that a scene went out without, and that a library does not have either. */
export const lacking = ({ withheld = [] }: SavedScene, library: Library): Withheld[] =>
  withheld.filter(({ id }) => !library.has(id));

/** The scene with its snapshot open. The library must not be `lacking` any file. */
export function unseal({ withheld, ...saved }: SavedScene, library: Library): SavedScene {
  if (!withheld || !saved.snapshot) return saved;
  const key = keyOf(withheld.map(({ id }) => library.get(id)!));
  const [nonce, sealed] = [saved.snapshot.subarray(0, NONCE), saved.snapshot.subarray(NONCE)];
  try {
    return { ...saved, snapshot: xchacha20poly1305(key, nonce).decrypt(sealed) };
  } catch (cause) {
    const names = withheld.map(({ id }) => `"${library.get(id)!.name}"`).join(" or ");
    throw new Error(`${names} has changed since this still was made from it.`, { cause });
  }
}
