import { catalog } from "../../media/catalog.ts";
import { checkCodecs, checkWebGpu } from "./abilities.ts";
import { checkDevices } from "./devices.ts";
import { tryPiece } from "./pieces.ts";

// The page that `somscape doctor` drives.

const doctor = {
  pieces: () => [...catalog.sketches.keys()],
  checkWebGpu,
  checkCodecs,
  checkDevices,
  tryPiece,
};
export type DoctorApi = typeof doctor;
Object.assign(globalThis, { doctor });
