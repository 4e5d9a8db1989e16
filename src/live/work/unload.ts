// A page that closes aborts any IndexedDB write that is still waiting behind another, as writes do on a busy
// machine. localStorage is synchronous, so those writes are left there, and the next page takes them up.

import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { enqueue, type FileWrite, flush } from "./outbox.ts";
import { workPath } from "./request.ts";

type UnloadedFiles = { readonly time: number; readonly files: [path: string, base64: string][] };

const prefix = (): string => `somscape-unload ${workPath()} `;

/** The latest contents of each whole file that IndexedDB has not confirmed. */
const unconfirmed = new Map<string, Uint8Array>();

/** As `enqueue`, and the writes also outlast a page that closes first. */
export async function enqueueSafely(writes: readonly FileWrite[]): Promise<void> {
  // A take's label must not get ahead of its parts, which are too large to keep here.
  const isWhole = writes.every(({ contents, end }) => end === undefined && contents instanceof Uint8Array);
  if (isWhole) for (const { path, contents } of writes) unconfirmed.set(path, contents as Uint8Array);
  await enqueue(writes).finally(() => {
    for (const { path, contents } of writes) if (unconfirmed.get(path) === contents) unconfirmed.delete(path);
  });
}

function storeUnconfirmed(): void {
  if (unconfirmed.size === 0) return;
  const files = Array.from(unconfirmed, ([path, bytes]): [string, string] => [path, toBase64(bytes)]);
  try {
    localStorage.setItem(
      prefix() + crypto.randomUUID(),
      JSON.stringify({ time: Date.now(), files } satisfies UnloadedFiles),
    );
  } catch {
    // They are too large for localStorage, and IndexedDB may yet finish them.
  }
}

/** Sends what closed pages have left, and has this page leave its own in turn. Await it before reading any file. */
export async function recoverUnloaded(): Promise<void> {
  addEventListener("pagehide", storeUnconfirmed);
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(prefix()))) {
    const { time, files } = JSON.parse(localStorage.getItem(key)!) as UnloadedFiles;
    // With their own time, they do not replace what another window has saved since.
    await enqueue(
      files.map(([path, text]) => ({ path, contents: fromBase64(text) })),
      time,
    );
    localStorage.removeItem(key);
    await flush();
  }
}
