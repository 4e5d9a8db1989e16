// Draws again the thumbnails that `somscape doctor` holds each piece to, and the pictures of the presets that have
// changed: npm run references [-- piece…]. The presets of a piece that is named are drawn in any case.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type DoctorPage, withDoctorPage } from "../doctor/node/page.ts";
import type { PresetEntry } from "../doctor/presets.ts";
import { distance } from "../doctor/thumbnail.ts";
import { pictureNameOf, PRESET_PICTURES } from "./preset-pictures.ts";

const REFERENCES = "src/doctor/references.json";
/** A thumbnail that has moved by fewer levels than this stays, and so do its piece's pictures. */
const ROUNDING = 0.5;
/** A piece that cools is hurried through that in this many seconds. */
const COOLING = 6;
/** When a picture is taken, in seconds, and the share of the frame that it shows. A detail shows a preset's texture. */
const USUAL = { seconds: COOLING + 1, share: 0.55 };
const SHOTS: Readonly<Record<string, Partial<typeof USUAL> & { top?: number }>> = {
  thread: { share: 0.7, top: 0 },
  veil: { share: 0.75, top: 0.05 },
  glass: { share: 0.75, top: 0.05 },
  drape: { share: 0.8 },
  lesson: { share: 1 },
  table: { share: 1 },
  palette: { share: 0.8 },
  tidy: { share: 0.8 },
  sift: { seconds: 10, share: 0.9 },
  wall: { seconds: 10.5, share: 0.7 },
};

const named = process.argv.slice(1);

async function drawReferences(page: DoctorPage): Promise<Record<string, string>> {
  const before: Record<string, string> = JSON.parse(readFileSync(REFERENCES, "utf8"));
  const references: Record<string, string> = {};
  for (const piece of await page.call("pieces")) {
    const { thumbnail } = await page.call("tryPiece", piece);
    const stays = before[piece] && distance(thumbnail, [...Buffer.from(before[piece], "base64")]) < ROUNDING;
    references[piece] = stays ? before[piece] : Buffer.from(thumbnail).toString("base64");
  }
  writeFileSync(REFERENCES, `${JSON.stringify(references, null, 2)}\n`);
  return references;
}

function drawPreset(page: DoctorPage, { piece, preset, values }: PresetEntry): Promise<string> {
  if (piece === "source") return page.call("drawSource", preset);
  const { seconds, share, top = (1 - share) / 2 } = { ...USUAL, ...SHOTS[piece] };
  const settings = {
    piece,
    preset,
    seed: 2,
    ...(share < 1 && { "frame.fit": "fill" }),
    ...("heat.cooling" in values && { "heat.cooling": COOLING }),
    ...(values.fine === true && { backend: "cpu", fineness: 360 }),
  };
  return page.call("drawDetail", settings, seconds, share, top);
}

await withDoctorPage([], async (page) => {
  const references = await drawReferences(page);
  mkdirSync(PRESET_PICTURES, { recursive: true });
  const stale = new Set(readdirSync(PRESET_PICTURES));
  for (const entry of await page.call("presets")) {
    const name = pictureNameOf(entry, references[entry.piece]);
    if (stale.delete(name) && !named.includes(entry.piece)) continue;
    writeFileSync(join(PRESET_PICTURES, name), await drawPreset(page, entry), "base64");
    console.log(join(PRESET_PICTURES, name));
  }
  for (const name of stale) rmSync(join(PRESET_PICTURES, name));
});
