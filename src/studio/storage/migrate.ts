import { concatBytes } from "@noble/hashes/utils";
import { strToU8, zipSync } from "fflate";
import { createStore, delMany, get, keys, promisifyRequest, type UseStore } from "idb-keyval";
import { inputFilePath } from "../../inputs/stored-files.ts";
import { listTakes, storePart, takeId } from "../../live/takes/take-store.ts";
import { jsonFile, listFiles, writeFiles } from "../../live/work/files.ts";
import { flush } from "../../live/work/outbox.ts";
import { storedSettings, storeSettings } from "../../live/work/settings.ts";
import type { Media } from "../../sources/media.ts";
import { labelFile, scenePath } from "./autosave.ts";
import { mediaFile, mediaPath } from "./media-files.ts";

// Version 0.1.0 kept the work in the browser. This copies it to the work folder, and deletes the browser's copy only
// once all of it is on disk. If that fails, the next visit does it again.

const SETTINGS = { inputs: "somscape-rig-1", output: "somscape-venue-1" } as const;

/** How many of a take's parts are copied at once. */
const BATCH = 100;

interface OldAutosave {
  readonly saved: {
    readonly scene: object;
    readonly snapshot?: Uint8Array;
    readonly desk?: object;
    readonly clock?: object;
  };
  readonly query: string;
  readonly playing: boolean;
}

interface OldTake {
  readonly id: string;
  readonly began: number;
  readonly ticks: number;
  readonly parts: number;
  readonly finished: boolean;
}

const onDisk = (): Promise<boolean> =>
  flush().then(
    () => true,
    () => false,
  );

async function moveDatabase<Key extends IDBValidKey>(
  name: string,
  table: string,
  copy: (key: Key, store: UseStore) => Promise<void>,
): Promise<void> {
  if (!(await indexedDB.databases()).some((each) => each.name === name)) return;
  const store = createStore(name, table);
  const all = await keys<Key>(store);
  for (const key of all) await copy(key, store);
  if (all.length > 0 && (await onDisk())) await delMany(all, store);
}

/** It is written as a scene file of version 1, which opens through the same migration as any other. */
async function copyAutosave(key: string, store: UseStore): Promise<void> {
  if (key.startsWith("file/")) return writeFiles(mediaFile((await get<Media>(key, store))!));
  if (!key.startsWith("sitting/")) return;
  const { saved, query, playing } = (await get<OldAutosave>(key, store))!;
  const { time, files } = (await get<{ time: number; files: string[] }>(`label/${key}`, store))!;
  const { scene, desk, clock, snapshot } = saved;
  const json = { format: "somscape-scene", version: 1, tickRate: 60, ...scene, desk, clock, media: [] };
  const contents = zipSync(
    { "scene.json": strToU8(JSON.stringify(json)), ...(snapshot && { snapshot }) },
    { level: 0 },
  );
  const session = key.slice("sitting/".length);
  const label = { session, time, query, playing, media: files.map(mediaPath) };
  await writeFiles({ path: scenePath(session), contents }, labelFile(label));
}

async function copyTake(key: [string, string], store: UseStore): Promise<void> {
  if (key[0] !== "label") return;
  const { id: uuid, began, ticks, parts, finished } = (await get<OldTake>(key, store))!;
  const id = takeId(began, uuid);
  // An earlier visit may have copied it, and the artist may have carried it on since.
  if ((await listTakes()).some((take) => take.id === id && take.ticks >= ticks)) return;
  for (let [first, bytes] = [0, 0]; first < parts; first += BATCH) {
    const range = IDBKeyRange.bound(["part", uuid, first], ["part", uuid, first + BATCH - 1]);
    const part = concatBytes(...(await store("readonly", (table) => promisifyRequest(table.getAll(range)))));
    const last = first + BATCH >= parts;
    await storePart(
      { id, began, ticks: last ? ticks : 0, bytes: (bytes += part.length), finished: last && finished },
      part,
    );
  }
}

/** Each port had settings of its own. Where the folder has others already, this port's are kept beside them. */
async function moveSettings(): Promise<void> {
  const suffix = `from-port-${location.port}`;
  await moveDatabase<"soundFile" | "videoFile">(SETTINGS.inputs, "files", async (key, store) => {
    const path = inputFilePath(key);
    const taken = path.split("/")[1] in (await listFiles("inputs"));
    await writeFiles({ path: taken ? `${path}-${suffix}` : path, contents: (await get<File>(key, store))! });
  });
  for (const group of ["inputs", "output"] as const) {
    const text = localStorage.getItem(SETTINGS[group]);
    if (!text) continue;
    const old = JSON.parse(text) as object;
    const fresh = Object.entries(old).filter(([key]) => !(key in storedSettings(group)));
    if (fresh.length < Object.keys(old).length)
      await writeFiles(jsonFile(`settings/${group}-${suffix}.json`, old));
    await storeSettings(group, Object.fromEntries(fresh));
    if (await onDisk()) localStorage.removeItem(SETTINGS[group]);
  }
}

/** Moves the work that version 0.1.0 left in this browser. A part that fails does not hold up the others. */
export async function moveOldWork(complain: (error: unknown) => void): Promise<void> {
  await navigator.locks.request("somscape-migration", async () => {
    await moveDatabase("somscape-1", "autosave", copyAutosave).catch(complain);
    await moveSettings().catch(complain);
    await moveDatabase("somscape-takes-1", "takes", copyTake).catch(complain);
  });
}
