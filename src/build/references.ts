// Draws again the thumbnails that `somscape doctor` holds each piece to: npm run references

import { writeFileSync } from "node:fs";
import { withDoctorPage } from "../doctor/node/page.ts";

const references: Record<string, string> = {};
await withDoctorPage([], async (page) => {
  for (const piece of await page.call("pieces"))
    references[piece] = Buffer.from((await page.call("tryPiece", piece)).thumbnail).toString("base64");
});
writeFileSync("src/doctor/references.json", `${JSON.stringify(references, null, 2)}\n`);
