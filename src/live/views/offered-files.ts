import CRC32 from "crc-32";
import type { Composition } from "../../composition/composition.ts";
import { needsOf } from "../../formats/scene/capture.ts";
import type { ShownFiles } from "../../formats/views.ts";
import { fetchSegment } from "../../media/clips/segments.ts";
import { fetchBytes } from "../../media/fetch-bytes.ts";
import { isSketchVersion, type SketchVersion } from "../../media/sketch-version.ts";
import type { Sketch } from "../../sketch/sketch.ts";
import { gpuInUse } from "../../som/backend.ts";
import { clipOf, segmentPath } from "../../sources/clip.ts";
import { type Media, unnamed } from "../../sources/media.ts";
import { withoutOriginal } from "../../sources/original.ts";

/** A file stays on offer for this long after its last use, since the views trail the player. */
const LINGER_MS = 3000;

/** Gives the contents of a key. */
type Read = (key: string) => Promise<Uint8Array | null>;

const published = new WeakMap<Uint8Array, { bytes: Uint8Array; key: string }>();
const codes = new WeakMap<SketchVersion, Promise<Uint8Array | null>>();

/** What a view gets of a file. An id will not do as its key: a file in the artist's folder keeps its id when it is edited. */
function publish(file: Media): { bytes: Uint8Array; key: string } {
  if (!published.has(file.bytes)) {
    const bytes = withoutOriginal(file.bytes);
    published.set(file.bytes, { bytes, key: `${(CRC32.buf(bytes) >>> 0).toString(16)}-${bytes.length}` });
  }
  return published.get(file.bytes)!;
}

/** A sketch's module. The server has only the newest version's, so ask while this one is new. */
export function codeOf(sketch: SketchVersion): Promise<Uint8Array | null> {
  const fetched = (): Promise<Uint8Array | null> => fetchBytes(sketch.url, "default", "").catch(() => null);
  return codes.get(sketch) ?? codes.set(sketch, fetched()).get(sketch)!;
}

/** The files that views may fetch: those of the composition on screen, its cues and its bin. */
export class OfferedFiles {
  list: ShownFiles = { gpu: false, media: [], sketches: [] };
  #media: Media[] = [];
  #pieces: [string, Sketch | undefined][] = [];
  /** By key or, for a clip's segments, by their folder. */
  readonly #contents = new Map<string, { readonly read: Read; until: number }>();

  /** Whether a listed file or sketch has been edited since, which no event says. */
  isEdited({ run: { library, sketches } }: Composition): boolean {
    return (
      this.#media.some((file) => library.has(file.id) && library.get(file.id)!.bytes !== file.bytes) ||
      this.#pieces.some(([id, sketch]) => sketches.get(id) !== sketch)
    );
  }

  /** Lists what a composition uses now, and the files with these ids. `list` is replaced only if it differs. */
  update(composition: Composition, ids: Iterable<string>): void {
    const { run, runs, globals } = composition;
    const pieces = runs.flatMap((each) => needsOf(run.sketches, { scene: each.scene(), globals }).pieces);
    this.#pieces = [...new Set(pieces)].map((id) => [id, run.sketches.get(id)]);
    this.#media = [...new Set([...composition.mediaIds, ...ids])].flatMap((id) => run.library.get(id) ?? []);

    this.withdraw();
    const offer = (key: string, read: Read): string => {
      this.#contents.set(key, { read, until: Infinity });
      return key;
    };
    for (const clip of this.#media.flatMap((file) => clipOf(file) ?? []))
      offer(segmentPath(clip, ""), async (path) =>
        clip.segments.includes(path.slice(path.lastIndexOf("/") + 1))
          ? ((await fetchSegment(path)) ?? null)
          : null,
      );
    const list = {
      gpu: gpuInUse() !== undefined,
      media: this.#media.map((file) => {
        // No digest goes out.
        const [{ id, kind, name }, { bytes, key }] = [unnamed(file), publish(file)];
        return { id, kind, name, key: offer(key, async () => bytes), size: bytes.length };
      }),
      sketches: this.#pieces.flatMap(([id, sketch]) =>
        isSketchVersion(sketch)
          ? { id, file: sketch.file, key: offer(sketch.hash, () => codeOf(sketch)) }
          : [],
      ),
    };
    if (JSON.stringify(list) !== JSON.stringify(this.list)) this.list = list;
  }

  /** Ends the offer of every file, once the views have had time to fetch it. */
  withdraw(): void {
    const now = performance.now();
    for (const [key, offer] of this.#contents) {
      if (offer.until < now) this.#contents.delete(key);
      offer.until = Math.min(offer.until, now + LINGER_MS);
    }
  }

  async read(key: string, from: number, to: number): Promise<Uint8Array | null> {
    const offer = this.#contents.get(key) ?? this.#contents.get(key.slice(0, key.lastIndexOf("/") + 1));
    const bytes = offer && offer.until > performance.now() ? await offer.read(key) : null;
    return bytes && bytes.subarray(from, to);
  }
}
