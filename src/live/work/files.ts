import { causeOf } from "../../math/message.ts";
import { flush, forget, heldPaths, readHeld, whileIdle, type FileWrite } from "./outbox.ts";
import { request, ServerGone, workPath } from "./request.ts";
import { enqueueSafely } from "./unload.ts";

const RETRY_MS = 2000;

let sending: Promise<void> | undefined;
let again = false;
let report: ((problem?: string) => void) | undefined;
/** The last listing of each folder, for while the server is stopped. */
const listings = new Map<string, Record<string, unknown>>();

function describe(error: unknown): string {
  const cause =
    error instanceof ServerGone
      ? "The studio's server has stopped. Start it again."
      : `Cannot write in ${workPath()}: ${causeOf(error)}.`;
  return `${cause} The piece plays on, and this browser keeps your work until it can be written.`;
}

function sendSoon(): void {
  again = sending !== undefined;
  if (again || !workPath()) return;
  sending = flush()
    .then(() => undefined, describe)
    .then((problem) => {
      sending = undefined;
      report?.(problem);
      if (again) sendSoon();
    });
}

/** Keeps sending what has not reached the work folder. After each try, `listener` hears why not all of it has. */
export function keepSending(listener?: (problem?: string) => void): void {
  report = listener;
  setInterval(sendSoon, RETRY_MS);
  sendSoon();
}

/** Writes files in the work folder. It resolves once they are safe in the browser, and they reach the disk soon after. */
export async function writeFiles(...writes: FileWrite[]): Promise<void> {
  await enqueueSafely(writes).catch((cause: unknown) => {
    const full = cause instanceof Error && cause.name === "QuotaExceededError";
    throw full ? new Error("The disk, or the browser's share of it, is full.", { cause }) : cause;
  });
  sendSoon();
}

export const jsonFile = (path: string, value: unknown): FileWrite => ({
  path,
  contents: new TextEncoder().encode(JSON.stringify(value, null, 2)),
});

async function fetchFile(path: string): Promise<Response | undefined> {
  const response = workPath() ? await request("GET file", { path }) : undefined;
  return response?.status === 204 ? undefined : response;
}

/** A file as it was last written, whether or not that has reached the disk. */
export async function readFile(path: string): Promise<Blob | undefined> {
  return (await readHeld(path)) ?? (await fetchFile(path))?.blob();
}

/** The same as bytes, with no blob in between. */
export async function readBytes(path: string): Promise<Uint8Array | undefined> {
  const file = (await readHeld(path)) ?? (await fetchFile(path));
  return file && new Uint8Array(await file.arrayBuffer());
}

/** Each file's name in a folder, with its contents if it is JSON. */
export async function listFiles(folder: string): Promise<Record<string, unknown>> {
  // The browser's files are read first, so that none is missed as it moves to the disk.
  const held: Record<string, unknown> = {};
  for (const path of (await heldPaths()).filter((each) => each.startsWith(`${folder}/`))) {
    const name = path.slice(folder.length + 1);
    if (!name.endsWith(".json")) held[name] = null;
    else await readHeld(path).then(async (blob) => blob && (held[name] = JSON.parse(await blob.text())));
  }
  const stored = await request("GET list", { path: folder }).then(
    (response) => response.json(),
    () => listings.get(folder),
  );
  return listings.set(folder, { ...stored, ...held }).get(folder)!;
}

export const deleteFiles = (...paths: string[]): Promise<void> =>
  whileIdle(async () => {
    for (const path of paths) {
      if (workPath()) await request("DELETE file", { path });
      else listings.clear();
      await forget(path);
    }
  });
