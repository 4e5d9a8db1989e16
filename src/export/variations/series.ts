import type { Composition } from "../../composition/composition.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import type { SavedScene } from "../../formats/scene/scene-file.ts";
import { isLocked, SEED_AND_MOMENT } from "./breed.ts";
import { layOut } from "./looks.ts";
import { type Breeding, findRelatives, type Relative } from "./relatives.ts";

/** Variations without their media, and their contact sheet as a PNG. */
export interface Series {
  readonly scenes: readonly SavedScene[];
  readonly sheet: Uint8Array;
}

/** In pixels: the room around the tiles, and under each for its number. */
const [GAP, LABEL] = [20, 22];
/** The sheet's width over its height, as nearly as the tiles allow. */
const SHEET_ASPECT = 1.5;

/** A number of tiles to a line that gives about the sheet's shape, and fills the last line if it can. */
function tilesAcross(count: number, aspect: number): number {
  const cost = (across: number): number => {
    const down = Math.ceil(count / across);
    return (
      Math.abs(Math.log((across * aspect) / down / SHEET_ASPECT)) + (2 * (across * down - count)) / across
    );
  };
  return Array.from({ length: count }, (_, i) => i + 1).sort((a, b) => cost(a) - cost(b))[0];
}

async function drawSheet(tiles: readonly ImageBitmap[], across: number): Promise<Uint8Array> {
  const [wide, high] = [tiles[0].width + GAP, tiles[0].height + GAP + LABEL];
  const canvas = new OffscreenCanvas(across * wide + GAP, Math.ceil(tiles.length / across) * high + GAP);
  const context = canvas.getContext("2d")!;
  context.fillStyle = "#2b2a2e";
  context.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { fillStyle: "#d8d4ce", font: "16px sans-serif" });
  tiles.forEach((tile, i) => {
    const [left, top] = [GAP + wide * (i % across), GAP + high * Math.floor(i / across)];
    context.drawImage(tile, left, top);
    context.fillText(String(i + 1), left, top + tile.height + LABEL);
  });
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** Finds a series, in the order of its contact sheet. `onFound` hears how many there are so far. */
export async function findSeries(
  parent: Composition,
  breeding: Breeding,
  onFound: (count: number) => void,
): Promise<Series> {
  const { sketch } = parent.run;
  const keys = [...SEED_AND_MOMENT, ...Object.keys(paramsOf(sketch))];
  const unknown = breeding.locks.find((lock) => !keys.some((key) => isLocked(key, [lock])));
  if (unknown !== undefined)
    throw new Error(
      `${sketch.title} has no "${unknown}" to lock. Name seed, moment, a parameter or a group such as finish.`,
    );
  const found: Relative[] = [];
  for await (const relative of findRelatives(parent, breeding)) onFound(found.push(relative));
  if (found.length === 0)
    throw new Error("Every variation is blank. Choose another moment with --at, or other settings.");

  const across = tilesAcross(found.length, breeding.size.width / breeding.size.height);
  const cells = layOut(
    found.map(({ look }) => look),
    { across, cells: found.length },
  );
  const ordered = found.map((_, cell) => found[cells.indexOf(cell)]);
  return {
    scenes: ordered.map(({ saved }) => ({ ...saved, media: [] })),
    sheet: await drawSheet(
      ordered.map(({ tile }) => tile),
      across,
    ),
  };
}
