import { createStore, delMany, get, getMany, keys, promisifyRequest } from "idb-keyval";
import { claim } from "../../live/locks.ts";
import type { Choices } from "../../live/commands/choices.ts";
import { type SavedScene, upgradeSavedScene } from "../../formats/scene/scene-file.ts";
import type { Media } from "../../sources/media.ts";

/** Where a tab had got to. Its files are stored apart, once each, and are found by id. */
export interface Sitting {
  readonly saved: SavedScene;
  /** The page's query at the time. */
  readonly query: string;
  readonly playing: boolean;
  readonly choices?: Choices;
}

/** The small record that stands for a sitting or a file, so that tidying reads none of the large ones. */
interface Label {
  readonly time: number;
  readonly bytes: number;
  readonly files?: readonly string[];
}

/** Besides those of open tabs, this many sittings stay, and the files they use. */
const MAX_SITTINGS = 6;
/** Other files stay, newest first, while all the files together come to less than this. */
const MAX_FILE_BYTES = 128 * 1024 * 1024;
const SLOT = "somscape-slot";
/** Set while an output window has later work than the tab's own. */
const LENT = "somscape-lent";

// The number is the version of what is stored.
const store = createStore("somscape-1", "autosave");

async function labels(kind: "sitting" | "file"): Promise<(Label & { id: string })[]> {
  const prefix = `label/${kind}/`;
  const found = (await keys<string>(store)).filter((key) => key.startsWith(prefix));
  const read = await getMany<Label | undefined>(found, store);
  return read
    .flatMap((label, i) => (label ? { ...label, id: found[i].slice(prefix.length) } : []))
    .sort((a, b) => b.time - a.time);
}

/** A file that the artist used on an earlier visit. */
export const findStoredFile = (id: string): Promise<Media | undefined> =>
  get<Media>(`file/${id}`, store).catch(() => undefined);

async function readSitting(slot?: string | null): Promise<Sitting | undefined> {
  const sitting = slot ? await get<Sitting>(`sitting/${slot}`, store) : undefined;
  if (!sitting || !("events" in sitting.saved.scene)) return sitting;
  return { ...sitting, saved: upgradeSavedScene(sitting.saved as Parameters<typeof upgradeSavedScene>[0]) };
}

/** The last sitting that any tab stored. */
export const latestSitting = async (): Promise<Sitting | undefined> =>
  readSitting((await labels("sitting")).at(0)?.id);

/** This tab's own place in the browser's storage. */
export class Autosave {
  #files: readonly string[] = [];

  private constructor(
    private readonly slot: string,
    /** This tab's last sitting or, in a new tab, the latest of any. */
    readonly last: (Sitting & { readonly own: boolean }) | undefined,
  ) {}

  static async open(): Promise<Autosave> {
    const former = sessionStorage.getItem(SLOT);
    const own = sessionStorage.getItem(LENT) ? await latestSitting() : await readSitting(former);
    const last = own ?? (await latestSitting());
    // A duplicated tab inherits the name of a slot that is still in use.
    let slot = former;
    while (!slot || !(await claim(`${SLOT}/${slot}`))) slot = crypto.randomUUID();
    sessionStorage.setItem(SLOT, slot);
    return new Autosave(slot, last && { ...last, own: last === own });
  }

  /** Says that the work goes on in another window, so that a reload looks for the latest. Saving ends this. */
  lend(): void {
    sessionStorage.setItem(LENT, "yes");
  }

  /** Stores a sitting. It asks for all its writes at once, so that they are made even as the page closes. */
  async save({ saved, chosenMedia, ...rest }: Sitting & { chosenMedia: readonly Media[] }): Promise<void> {
    const time = Date.now();
    const used = [...saved.media, ...chosenMedia];
    const files = used.map(({ id }) => id);
    const fresh = used.filter(({ id }) => !this.#files.includes(id));
    await store("readwrite", (table) => {
      for (const media of fresh) {
        table.put(media, `file/${media.id}`);
        table.put({ time, bytes: media.bytes.length }, `label/file/${media.id}`);
      }
      table.put({ saved: { ...saved, media: [] }, ...rest }, `sitting/${this.slot}`);
      table.put({ time, bytes: 0, files }, `label/sitting/${this.slot}`);
      table.transaction.commit();
      return promisifyRequest(table.transaction);
    });
    this.#files = files;
    sessionStorage.removeItem(LENT);
    if (fresh.length > 0) await tidy();
  }
}

async function tidy(): Promise<void> {
  const [files, sittings, { held = [] }] = [
    await labels("file"),
    await labels("sitting"),
    await navigator.locks.query(),
  ];
  const closed = sittings.filter(({ id }) => !held.some(({ name }) => name === `${SLOT}/${id}`));
  const old = closed.slice(MAX_SITTINGS);
  const used = new Set(sittings.flatMap((sitting) => (old.includes(sitting) ? [] : sitting.files)));
  let bytes = 0;
  const spare = files.filter((file) => (bytes += file.bytes) > MAX_FILE_BYTES && !used.has(file.id));
  const gone = [...old.map(({ id }) => `sitting/${id}`), ...spare.map(({ id }) => `file/${id}`)];
  await delMany(
    gone.flatMap((key) => [key, `label/${key}`]),
    store,
  );
}
