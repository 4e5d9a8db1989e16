import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { TICK_RATE } from "../../sketch/clock.ts";
import { readFps } from "../../render/shot.ts";
import { isTake, TAKE_EXTENSION } from "../../formats/take/format.ts";
import { type TakeFile, takeFileOf } from "../../formats/take/reader.ts";
import { Take } from "../../formats/take/take.ts";
import type { RenderOptions } from "./options.ts";

/** The flags that would make it another performance. */
const REFUSED = ["source", "preset", "seed", "backend", "set", "continue", "loop"] as const;

/** The file at a path, if it is a take by its name or by its content. */
export async function findTake(path: string): Promise<TakeFile | undefined> {
  const found = await stat(path).catch(() => undefined);
  const blob = found?.isFile() && (await openAsBlob(path).catch(() => undefined));
  if (!blob) return undefined;
  const file = takeFileOf(blob, `"${basename(path)}"`);
  return path.toLowerCase().endsWith(TAKE_EXTENSION) || isTake(await file.read(0, 64)) ? file : undefined;
}

/** The flags for a take, whose length is all that is left of it unless they ask for less. */
export async function fitToTake(file: TakeFile, options: RenderOptions): Promise<RenderOptions> {
  const flag = REFUSED.find((name) => options[name] !== undefined);
  if (flag) throw new Error(`--${flag} does not apply to a take, which plays exactly as it was performed.`);
  if (options.followBeat) throw new Error("A take has its own beat, so it takes no --follow-beat.");
  if (options.split || options.farm !== undefined)
    throw new Error(
      "Jobs do not carry a take. Copy it to each machine, render --frames there, and join the parts.",
    );
  const { seconds: length } = await Take.open(file, !!options.audio);
  const { at = 0, seconds } = options;
  if (at + (seconds ?? 0) > length + 1 / TICK_RATE) {
    throw new Error(`${file.name} is only ${length.toFixed(2)} seconds long. Lower --at or --seconds.`);
  }
  return { ...options, seconds: seconds ?? Math.max(length - at, 1 / readFps(options.fps ?? "30")) };
}
