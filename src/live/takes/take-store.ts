import * as z from "zod/mini";
import { TAKE_EXTENSION } from "../../formats/take/format.ts";
import { isHeld } from "../locks.ts";
import { deleteFiles, jsonFile, listFiles, readFile, writeFiles } from "../work/files.ts";
import { heldPaths } from "../work/outbox.ts";

/** The JSON file beside a take in the work folder. */
const takeLabel = z.object({
  /** The name of both files, without the extension. */
  id: z.string(),
  /** When it was begun, in Unix milliseconds. */
  began: z.number(),
  ticks: z.number(),
  bytes: z.number(),
  /** False until the artist stops it. */
  finished: z.boolean(),
});

export type TakeLabel = z.infer<typeof takeLabel>;

/** Held, with a take's id after it, by the page that is recording that take. */
export const TAKE_LOCK = "somscape-take/";

const takePath = (id: string): string => `takes/${id}${TAKE_EXTENSION}`;
const labelPath = (id: string): string => `takes/${id}.json`;

/** A take's name: the local time, and enough of a UUID to tell apart two that began in one second. */
export function takeId(began: number, uuid: string = crypto.randomUUID()): string {
  const local = new Date(began - new Date(began).getTimezoneOffset() * 60_000).toISOString();
  return `set-${local.slice(0, 19).replaceAll(":", "").replace("T", "-")}-${uuid.slice(0, 4)}`;
}

/** Stores a take's last part with the label that counts it, both or neither. */
export const storePart = (label: TakeLabel, part: Uint8Array): Promise<void> =>
  writeFiles(
    { path: takePath(label.id), contents: part, end: label.bytes, more: !label.finished },
    jsonFile(labelPath(label.id), label),
  );

/** Marks a take that was cut short as one to leave as it is. */
export const finishTake = (label: TakeLabel): Promise<void> =>
  storePart({ ...label, finished: true }, new Uint8Array());

export async function deleteTake(id: string): Promise<void> {
  if (await isHeld(TAKE_LOCK + id))
    throw new Error("Another tab is recording that take. Stop it there first.");
  await deleteFiles(takePath(id), labelPath(id));
}

/** Every take in the work folder, newest first. */
export async function listTakes(): Promise<TakeLabel[]> {
  const files = await listFiles("takes");
  return Object.values(files)
    .flatMap((json) => takeLabel.safeParse(json).data ?? [])
    .filter(({ id }) => id + TAKE_EXTENSION in files)
    .sort((a, b) => b.began - a.began);
}

/**
 * The newest take that was never stopped and that no page is recording. Only the browser that began a take can know
 * that, and so only it holds the parts and offers to carry on.
 */
export async function findInterrupted(): Promise<TakeLabel | undefined> {
  const own = await heldPaths();
  for (const label of await listTakes())
    if (!label.finished && own.includes(takePath(label.id)) && !(await isHeld(TAKE_LOCK + label.id)))
      return label;
}

export async function loadTake({ id }: TakeLabel): Promise<File> {
  const blob = await readFile(takePath(id));
  if (!blob) throw new Error(`The work folder no longer has ${takePath(id)}.`);
  return new File([blob], id + TAKE_EXTENSION);
}
