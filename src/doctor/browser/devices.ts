import { reasonOf } from "../../inputs/input.ts";
import { type Finding, withDeadline } from "../finding.ts";

/** Long enough for a person to answer the system's question. */
const ANSWER_SECONDS = 15;
const PRIVACY =
  "Close any program that is using it, and allow the browser and the terminal in the system's privacy settings.";

/** Opens the default device of a kind, and gives the names of all. */
async function listCaptured(kind: "audio" | "video"): Promise<string[]> {
  const stream = await navigator.mediaDevices.getUserMedia({ [kind]: true });
  const all = await navigator.mediaDevices.enumerateDevices();
  for (const track of stream.getTracks()) track.stop();
  return all.filter((device) => device.kind === `${kind}input`).map(({ label }) => label);
}

async function listMidi(): Promise<string[]> {
  const { inputs } = await navigator.requestMIDIAccess();
  return [...inputs.values()].map(({ name }) => name ?? "unnamed");
}

async function check(subject: string, flag: string, list: () => Promise<string[]>): Promise<Finding> {
  try {
    const names = await withDeadline(list(), ANSWER_SECONDS, "it does not answer");
    if (names.length > 0) return { level: "ok", subject, text: `${names.join("; ")}.` };
  } catch (error) {
    const { name } = error as Error;
    // MIDI does not start on a machine that has no driver for it.
    if (name !== "NotFoundError" && name !== "InvalidStateError") {
      const reason = name === "NotAllowedError" ? "the system denies it" : reasonOf(error);
      return { level: "fail", subject, text: `It cannot be opened: ${reason}.`, advice: PRIVACY };
    }
  }
  return { level: "note", subject, text: "None is plugged in.", advice: `Only ${flag} needs one.` };
}

export const checkDevices = (): Promise<Finding[]> =>
  Promise.all([
    check("Camera", "--camera", () => listCaptured("video")),
    check("Microphone", "--sound", () => listCaptured("audio")),
    check("MIDI", "--midi", listMidi),
  ]);
