import { awaitDevice, DeviceMissing, type InputContext, onAbort } from "./input.ts";

/** The id of the device that has this id, or these words in its name. */
async function findDevice(kind: "audio" | "video", wanted: string): Promise<string> {
  const all = await navigator.mediaDevices.enumerateDevices();
  // A browser names its devices only once one has been allowed.
  const named = all.filter((device) => device.kind === `${kind}input` && device.label);
  const found =
    named.find(({ deviceId }) => deviceId === wanted) ??
    named.find(({ label }) => label.toLowerCase().includes(wanted.toLowerCase()));
  if (found || named.length === 0) return found?.deviceId ?? wanted;
  throw new DeviceMissing(`it is not plugged in. These are: ${named.map(({ label }) => label).join("; ")}`);
}

/** Opens a microphone or a camera, until the signal aborts. */
export async function capture(
  kind: "audio" | "video",
  device: string,
  constraints: MediaTrackConstraints,
  context: InputContext,
): Promise<MediaStream> {
  const { signal, fail, status } = context;
  const request = async (): Promise<MediaStream> => {
    const exactly = device !== "default" && { deviceId: { exact: await findDevice(kind, device) } };
    return navigator.mediaDevices.getUserMedia({ [kind]: { ...constraints, ...exactly } });
  };
  const stream = await awaitDevice(request(), kind === "audio" ? "The microphone" : "The camera", context);
  const [track] = stream.getTracks();
  onAbort(signal, () => track.stop());
  signal.throwIfAborted();
  track.addEventListener("ended", () => fail(new DeviceMissing("it was unplugged")), { signal });
  status(`Using ${track.label}.`);
  return stream;
}

/** Loads a file into a media element, until the signal aborts. */
export function load(player: HTMLMediaElement, file: File, { signal, fail, status }: InputContext): void {
  const url = (player.src = URL.createObjectURL(file));
  player.addEventListener("error", () => fail(new Error(`"${file.name}" is damaged`)), { signal });
  onAbort(signal, () => {
    player.pause();
    URL.revokeObjectURL(url);
  });
  signal.throwIfAborted();
  status(`Playing ${file.name}.`);
}
