import { catalog } from "../../media/catalog.ts";
import { listPresets } from "../presets.ts";
import { checkCodecs, checkWebGpu } from "./abilities.ts";
import { checkDevices } from "./devices.ts";
import { drawDetail, drawSource, tryPiece } from "./pieces.ts";

// The page that `somscape doctor` and `npm run references` drive.

const doctor = {
  pieces: () => [...catalog.sketches.keys()],
  presets: () => listPresets(catalog.sketches),
  drawDetail,
  drawSource,
  checkWebGpu,
  checkCodecs,
  checkDevices,
  tryPiece,
};
export type DoctorApi = typeof doctor;
Object.assign(globalThis, { doctor });
