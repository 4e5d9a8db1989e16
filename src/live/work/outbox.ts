import { createStore, get, getMany, promisifyRequest, type UseStore } from "idb-keyval";
import { request, ServerGone, workPath } from "./request.ts";

// A write goes into the browser's storage first, and from there to the work folder. A page can finish that step as
// it closes or while the server is stopped, and any later page sends what is left.
//
// ["due", path] marks a file that the disk lacks some of. ["part", path, end] holds its bytes up to `end`.

export type Contents = Blob | Uint8Array;

/** A file's whole contents or, with `end`, the part of a growing file that makes it that long. */
export interface FileWrite {
  readonly path: string;
  readonly contents: Contents;
  readonly end?: number;
  /** Set on each part but the last. The browser keeps all parts until then, to give if the server stops. */
  readonly more?: boolean;
}

interface Due {
  readonly id: string;
  readonly time: number;
  readonly growing: boolean;
  readonly more?: boolean;
}

type PartKey = ["part", path: string, end: number];

/** How many parts go in one request. */
const BATCH = 50;

let opened: UseStore | undefined;
const store: UseStore = (mode, use) =>
  (opened ??= createStore(`somscape-outbox ${workPath()}`, "files"))(mode, use);
const under = (...prefix: string[]): IDBKeyRange => IDBKeyRange.bound(prefix, [...prefix, []]);
const keysIn = (range: IDBKeyRange) =>
  store("readonly", (table) => promisifyRequest(table.getAllKeys(range))) as Promise<PartKey[]>;
const sizeOf = (contents: Contents): number => (contents instanceof Blob ? contents.size : contents.length);

function change(edit: (table: IDBObjectStore) => void): Promise<unknown> {
  return store("readwrite", (table) => (edit(table), promisifyRequest(table.transaction)));
}

/** Stores some writes, all or none. It asks for them at once, so that they are made even as the page closes. */
export const enqueue = (writes: readonly FileWrite[], time = Date.now()): Promise<unknown> =>
  change((table) => {
    for (const { path, contents, end, more } of writes) {
      const due: Due = { id: crypto.randomUUID(), time, growing: end !== undefined, more };
      table.put(due, ["due", path]);
      if (!due.growing || sizeOf(contents) > 0) table.put(contents, ["part", path, end ?? 0]);
    }
    table.transaction.commit();
  });

/** The paths of the files that the browser holds. */
export const heldPaths = async (): Promise<string[]> => [
  ...new Set((await keysIn(under("part"))).map(([, path]) => path)),
];

/** A file that the browser holds. A blob keeps a large one outside the page's memory. */
export async function readHeld(path: string): Promise<Blob | undefined> {
  const parts: Blob[] = [];
  for (const key of await keysIn(under("part", path))) {
    const part = await get<BlobPart>(key, store);
    // It has reached the disk meanwhile.
    if (!part) return undefined;
    parts.push(new Blob([part]));
  }
  return parts.length > 0 ? new Blob(parts) : undefined;
}

export const forget = (path: string): Promise<unknown> =>
  change((table) => [["due", path], under("part", path)].forEach((key) => table.delete(key)));

/** Sends the parts that lie beyond the file's size on disk, so one that was cut short or deleted is made whole again. */
async function sendParts(path: string): Promise<void> {
  const writeAt = async (at: number, bytes?: Blob): Promise<number> =>
    (await request("PATCH file", { path, at }, bytes)).json();
  for (let size = await writeAt(0); ;) {
    const range = IDBKeyRange.bound(["part", path, size], ["part", path, []], true);
    const [keys, parts] = await store("readonly", (table) =>
      Promise.all([
        promisifyRequest(table.getAllKeys(range, BATCH)),
        promisifyRequest(table.getAll(range, BATCH)),
      ]),
    );
    if (parts.length === 0) return;
    const [bytes, [, , end]] = [new Blob(parts), keys.at(-1) as PartKey];
    size = await writeAt(end - bytes.size, bytes);
    if (parts.length < BATCH) return;
  }
}

async function send(path: string): Promise<void> {
  const [due, whole] = (await getMany(
    [
      ["due", path],
      ["part", path, 0],
    ],
    store,
  )) as [Due?, Contents?];
  if (!due) return;
  await (due.growing ? sendParts(path) : request("PUT file", { path, time: due.time }, whole));
  await change((table) => {
    const now = table.get(["due", path]);
    now.onsuccess = () => {
      if (now.result?.id !== due.id) return;
      table.delete(["due", path]);
      if (!due.more) table.delete(under("part", path));
    };
  });
}

/** Runs some work while no window is sending. */
export const whileIdle = <Result>(work: () => Promise<Result>): Promise<Result> =>
  navigator.locks.request("somscape-outbox", work);

/** Sends all that is due. A file that fails does not hold up the others, and its error is thrown at the end. */
export const flush = (): Promise<void> =>
  whileIdle(async () => {
    let failure: unknown;
    // In reverse order, media go before autosaves, and a scene or a take before its label.
    for (const [, path] of (await keysIn(under("due"))).reverse()) {
      await send(path).catch((error: unknown) => (failure = error));
      if (failure instanceof ServerGone) break;
    }
    if (failure) throw failure;
  });
