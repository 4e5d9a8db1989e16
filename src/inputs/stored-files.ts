import { createStore, get, set } from "idb-keyval";
import type { InputSettings } from "./settings.ts";

type Slot = "soundFile" | "videoFile";

const store = createStore("somscape-rig-1", "files");

/** Keeps a sound or video file, in place of the last, where whichever window is playing can read it. */
export async function keepRigFile(rig: InputSettings, slot: Slot, file: File): Promise<void> {
  const kind = slot === "soundFile" ? "audio" : "video";
  const trial = document.createElement(kind);
  trial.src = URL.createObjectURL(file);
  await new Promise((resolve) => (trial.onloadedmetadata = trial.onerror = resolve));
  URL.revokeObjectURL(trial.src);
  if (trial.error || (trial instanceof HTMLVideoElement && trial.videoWidth === 0)) {
    const safe = kind === "audio" ? "WAV, FLAC or MP3" : "H.264 MP4 or a WebM";
    throw new Error(`This browser cannot play "${file.name}" as ${kind}. Convert it to ${safe}.`);
  }
  await set(slot, file, store);
  const stored = {
    name: file.name,
    seconds: Number.isFinite(trial.duration) ? trial.duration : 0,
    stored: Date.now(),
  };
  rig.set({ [slot]: stored, ...(kind === "audio" ? { sound: "file", soundBegan: 0 } : { camera: "file" }) });
}

export async function rigFile(slot: Slot): Promise<File> {
  const file = await get<File>(slot, store);
  if (!file) throw new Error("the browser no longer has the file. Choose it again");
  return file;
}
