import { type FrameDrawer, createFrameDrawer } from "../../export/browser/frame-drawer.ts";
import type { Replay } from "../../composition/replay.ts";
import { Film } from "../../export/film.ts";
import type { Shot } from "../../render/shot.ts";
import type { Composition } from "../../composition/composition.ts";
import { Surface } from "../../render/surface.ts";

/** One export, as the dialog hands it to a format. */
export interface Task {
  /** A copy of what was on screen when the export began. */
  readonly origin: Composition;
  readonly form: FormData;
  /** The file's name without its ending. */
  readonly stem: string;
  /** Aborts when the artist cancels. */
  readonly canceled: AbortSignal;
  /** Aborts when they cancel, or stop to keep what there is. */
  readonly stopped: AbortSignal;
  /** Ends a video after this many frames. */
  readonly frames?: number;
  /** Shows a share from 0 to 1. Once `keepable`, the artist may stop early. */
  show(this: void, share: number, status: string, keepable?: boolean): void;
}

/** Makes and saves a file, and gives the words to tell the artist; none if they canceled. */
export type Exporter = (task: Task) => Promise<string | undefined>;

/** Films a replay on a surface of its own, so that the live piece is not disturbed. */
export async function withFrameDrawer<Result>(
  origin: Replay,
  shot: Shot,
  use: (draw: FrameDrawer, film: Film) => Promise<Result>,
): Promise<Result> {
  const surface = await Surface.create(shot);
  try {
    const film = new Film(origin, shot);
    return await use(createFrameDrawer(film, surface), film);
  } finally {
    surface.dispose();
  }
}

/** The parts of a shot that stills and video share. */
export function readPicture(form: FormData): Pick<Shot, "width" | "height" | "supersample" | "transparent"> {
  return {
    width: Number(form.get("width")),
    height: Number(form.get("height")),
    supersample: form.has("supersample") ? 2 : 1,
    transparent: form.has("transparent"),
  };
}
