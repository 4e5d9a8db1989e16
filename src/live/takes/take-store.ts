import { createStore, promisifyRequest, update } from "idb-keyval";
import { isHeld } from "../locks.ts";

/** A take in the browser's storage. */
export interface TakeLabel {
  readonly id: string;
  /** When it was begun, as `Date.now` has it. */
  readonly began: number;
  readonly ticks: number;
  readonly bytes: number;
  /** How many parts it is stored in. */
  readonly parts: number;
  /** False until the artist stops it. */
  readonly finished: boolean;
}

/** Held, with a take's id after it, by the page that is recording that take. */
export const TAKE_LOCK = "somscape-take/";

// The number is the version of what is stored.
const store = createStore("somscape-takes-1", "takes");
const LABELS = (): IDBKeyRange => IDBKeyRange.bound(["label"], ["label", []]);
const partsOf = (id: string): IDBKeyRange => IDBKeyRange.bound(["part", id, 0], ["part", id, Infinity]);

const read = <Item>(range: IDBKeyRange): Promise<Item[]> =>
  store("readonly", (table) => promisifyRequest(table.getAll(range)));

function write(change: (table: IDBObjectStore) => void): Promise<unknown> {
  return store("readwrite", (table) => {
    change(table);
    table.transaction.commit();
    return promisifyRequest(table.transaction);
  });
}

/** Stores a take's last part with the label that counts it, both or neither. */
export const storePart = (label: TakeLabel, part: Uint8Array): Promise<unknown> =>
  write((table) => {
    table.put(part, ["part", label.id, label.parts - 1]);
    table.put(label, ["label", label.id]);
  });

/** Marks a take that was cut short as one to leave as it is. */
export const finishTake = (id: string): Promise<void> =>
  update<TakeLabel>(["label", id], (label) => ({ ...label!, finished: true }), store);

export const deleteTake = (id: string): Promise<unknown> =>
  write((table) => {
    table.delete(partsOf(id));
    table.delete(["label", id]);
  });

/** Every stored take, newest first. */
export const listTakes = async (): Promise<TakeLabel[]> =>
  (await read<TakeLabel>(LABELS())).sort((a, b) => b.began - a.began);

/** The newest take that was never stopped and that no page is recording. */
export async function findInterrupted(): Promise<TakeLabel | undefined> {
  for (const label of await listTakes())
    if (!label.finished && !(await isHeld(TAKE_LOCK + label.id))) return label;
}

/** A take's file. The browser keeps a large blob outside the page's memory. */
export async function loadTake({ id, began, parts }: TakeLabel): Promise<File> {
  const blobs: Blob[] = [];
  for (let first = 0; first < parts; first += 100) {
    const range = IDBKeyRange.bound(["part", id, first], ["part", id, first + 99]);
    blobs.push(new Blob(await read<BlobPart>(range)));
  }
  const local = new Date(began - new Date(began).getTimezoneOffset() * 60_000);
  return new File(
    blobs,
    `set-${local.toISOString().slice(0, 19).replaceAll(":", "").replace("T", "-")}.take`,
  );
}
