import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { causeOf, messageOf } from "../../math/message.ts";
import { clipOf, isClip, VIDEO_ENDINGS } from "../../sources/clip.ts";
import { collectionOf, hashedPart, isCollection, withoutWorks } from "../../sources/collection.ts";
import { idOf } from "../../sources/media-id.ts";
import type { Media } from "../../sources/media.ts";
import { keepRaster } from "../../sources/picture.ts";
import { fontOf, unreadableFont } from "../../sources/text/font.ts";
import { isFont, withoutWoff2 } from "../../sources/text/sfnt.ts";
import { loadShaper } from "../../sources/text/shaper.ts";
import { bytesOf, checkFileSize } from "./limits.ts";
import { askOnce } from "./one-job.ts";
import { drawSvg } from "./svg.ts";
import { workbookAsCsv } from "./workbook.ts";
import type { ImportJob, WorkingPicture } from "./worker.ts";

/** How the names of tables end. The reader says what to do with the last three. */
export const TABLES = ".csv .tsv .tab .txt .dat .data .lrn .vec .xlsx .xlsm .xls .ods .numbers".split(" ");
/** What a file dialog should offer for each kind of file. */
export const ACCEPTS = {
  picture: `image/*,.tif,.tiff,.heic,.heif,.avif,.svg,.${VIDEO_ENDINGS.join(",.")}`,
  font: ".ttf,.otf,.ttc,.otc,.woff,.woff2",
  table: TABLES.join(),
};
const MAX_TABLE_BYTES = 16 * 1024 * 1024;

function inWorker(job: ImportJob): Promise<WorkingPicture> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return askOnce(worker, "the picture decoder", job);
}

async function importFont(file: File): Promise<Media> {
  const { name, size } = file;
  checkFileSize(size, "font");
  const bytes = await withoutWoff2(new Uint8Array(await file.arrayBuffer())).catch((cause: unknown) => {
    throw unreadableFont(name, new RangeError(messageOf(cause)));
  });
  await loadShaper();
  fontOf({ bytes, name });
  return { id: idOf(bytes), name, kind: "font", bytes };
}

/** A folder or a clip that was read before keeps its bytes as they are. Its id tells the controls which it is. */
export async function importStored(stored: Pick<Media, "name" | "bytes">): Promise<Media> {
  const id = collectionOf(stored)
    ? `folder-${idOf(hashedPart(stored.bytes))}`
    : clipOf(stored) && `clip-${idOf(stored.bytes)}`;
  const picture: Media = { ...stored, id: id!, kind: "picture" };
  await preparePicture(picture);
  return picture;
}

async function read(file: File): Promise<Media> {
  const { name, size } = file;
  if (size === 0) throw new Error("it is empty");
  const head = new Uint8Array(await file.slice(0, 1024).arrayBuffer());
  if (isFont(head)) return importFont(file);
  if (isCollection(head) || isClip({ bytes: head })) {
    checkFileSize(size, "picture");
    return importStored({ name, bytes: new Uint8Array(await file.arrayBuffer()) });
  }
  const drawing = legacyHookDecode(head).trimStart().startsWith("<");
  checkFileSize(size, drawing ? "drawing" : "picture");
  const { id, bytes, raster, digest } = await inWorker({
    file,
    ...(drawing && { bitmap: await drawSvg(file) }),
  });
  const picture: Media = { id, name, kind: "picture", bytes, digest };
  keepRaster(picture, raster);
  return picture;
}

/** Turns a user's picture or font into media, going by its content and not its name. The page keeps running. */
async function importFile(file: File): Promise<Media> {
  try {
    return await read(file);
  } catch (cause) {
    const reason = causeOf(cause);
    throw new Error(
      reason.includes(`"${file.name}"`) ? `${reason}.` : `Cannot use "${file.name}": ${reason}.`,
      { cause },
    );
  }
}

/** A table's file as media. The piece that is given it does the reading. */
async function importTable(file: File): Promise<Media> {
  const bytes = await workbookAsCsv(await bytesOf(file, MAX_TABLE_BYTES, "table"));
  return { id: idOf(bytes), name: file.name, kind: "table", bytes };
}

/** A file that is meant to be of some kind. Only a table is taken at its word: check the others with `needKind`. */
export const importAs = (kind: Media["kind"], file: File): Promise<Media> =>
  kind === "table" ? importTable(file) : importFile(file);

/** As `importAs`, for a file that has been fetched. A collection, which may be 100 MB, is not copied. */
export function importBytes(
  kind: Media["kind"],
  name: string,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<Media> {
  if (kind === "picture" && isCollection(bytes)) return importStored({ name, bytes });
  return importAs(kind, new File([bytes], name));
}

/** Decodes a stored picture off the main thread, so that its first use does not hold up a frame. */
export async function preparePicture(picture: Media): Promise<void> {
  try {
    keepRaster(picture, (await inWorker({ stored: withoutWorks(picture.bytes) })).raster);
  } catch (cause) {
    throw new Error(`Cannot use "${picture.name}": ${messageOf(cause)}.`, { cause });
  }
}
