import { Replay } from "../../composition/replay.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { readPage, readPrint } from "../../export/paper.ts";
import type { Still } from "../../export/protocol.ts";
import { download } from "../dom.ts";
import { writeStill } from "../../export/browser/still-file.ts";
import { type Exporter, readPicture } from "./task.ts";

const TYPES = { png: "image/png", svg: "image/svg+xml" };

function readStill(form: FormData): Still {
  const number = (name: string): number | undefined => Number(form.get(name)) || undefined;
  const { width, height, supersample, transparent } = readPicture(form);
  const size = `${width}x${height}${form.get("unit")}`;
  const shot = { fps: TICK_RATE, supersample, transparent };
  if (form.get("format") === "svg")
    return { shot, page: readPage({ size }), pens: number("pens"), nib: number("nib") };
  const print = readPrint({ size, dpi: number("dpi"), bleed: String(form.get("bleed") ?? "") });
  return { shot, print, embedSource: form.has("embed") };
}

/** The moment on screen as a PNG or an SVG. */
export const exportStill: Exporter = async ({ origin, form, stem, canceled, show }) => {
  const still = readStill(form);
  const type = "page" in still ? "svg" : "png";
  // The browser keeps blobs outside the page's memory, and on disk once they are large.
  const pieces: Blob[] = [];
  show(0, "Drawing");
  const made = await writeStill(new Replay(origin), still, {
    write: async (bytes) => void pieces.push(new Blob([bytes as BlobPart])),
    onProgress: (_stage, share) => show(share, "Drawing"),
    signal: canceled,
  }).catch((error: unknown) => {
    if (!canceled.aborted) throw error;
  });
  if (canceled.aborted) return undefined;
  download(new Blob(pieces, { type: TYPES[type] }), `${stem}.${type}`);
  return `Saved ${stem}.${type}: ${made}.`;
};
