import { readFile, writeFiles } from "../live/work/files.ts";
import { storedInputs } from "./settings.ts";

type FileKey = "soundFile" | "videoFile";

export const inputFilePath = (key: FileKey): string => `inputs/${key === "soundFile" ? "sound" : "video"}`;

/** Puts a sound or video file in the work folder, in place of the last, and makes it the input. */
export async function storeInputFile(key: FileKey, file: File): Promise<void> {
  const kind = key === "soundFile" ? "audio" : "video";
  const trial = document.createElement(kind);
  trial.src = URL.createObjectURL(file);
  await new Promise((resolve) => (trial.onloadedmetadata = trial.onerror = resolve));
  URL.revokeObjectURL(trial.src);
  if (trial.error || (trial instanceof HTMLVideoElement && trial.videoWidth === 0)) {
    const safe = kind === "audio" ? "WAV, FLAC or MP3" : "H.264 MP4 or a WebM";
    throw new Error(`This browser cannot play "${file.name}" as ${kind}. Convert it to ${safe}.`);
  }
  await writeFiles({ path: inputFilePath(key), contents: file });
  const seconds = Number.isFinite(trial.duration) ? trial.duration : 0;
  storedInputs.set({
    [key]: { name: file.name, type: file.type, seconds, stored: Date.now() },
    ...(kind === "audio" ? { sound: "file", soundBegan: 0 } : { camera: "file" }),
  });
}

export async function readInputFile(key: FileKey): Promise<File> {
  const [blob, label] = [await readFile(inputFilePath(key)), storedInputs.values[key]];
  if (!blob || !label) throw new Error("the work folder no longer has the file. Choose it again");
  return new File([blob], label.name, { type: label.type });
}
