import { SILENCE, soundValues } from "../../composition/modulators/sound.ts";
import { Analyzer, type SoundFeatures } from "../../composition/sound/analyzer.ts";
import type { ControllerState } from "../controller-state.ts";
import { capture, load } from "../devices.ts";
import { type Input, type InputContext, isStepping, onAbort } from "../input.ts";
import { readInputFile } from "../stored-files.ts";
import { beatOn, BeatTracker, type Pulse } from "../../composition/sound/beat-tracker.ts";
import tapUrl from "./tap.ts?worker&url";

/** The browser's voice processing would flatten music. */
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
const TICKS_PER_METER = 3;
/** The tempo changes only when the measured one differs by more than this many beats a minute. */
const TEMPO_JITTER = 0.3;

/** A browser plays sound only once its page has been used. */
async function whenAllowed(audio: AudioContext, { signal, post }: InputContext): Promise<void> {
  const ask = (): void =>
    post({
      type: "problem",
      text: "The browser is holding the sound back. Click the picture, in the output window if it is open.",
    });
  const timer = setTimeout(() => signal.aborted || ask(), 2000);
  for (const type of ["pointerup", "keydown"]) addEventListener(type, () => void audio.resume(), { signal });
  await audio.resume();
  clearTimeout(timer);
}

async function playFile(audio: AudioContext, context: InputContext): Promise<AudioNode> {
  const player = new Audio();
  load(player, await readInputFile("soundFile"), context);
  const { inputs, signal } = context;
  const stop = (): void => inputs.set({ soundBegan: 0 });
  const source = audio.createMediaElementSource(player);
  source.connect(audio.destination);
  await new Promise((resolve) => player.addEventListener("canplay", resolve, { signal }));
  await whenAllowed(audio, context);
  const elapsed = (Date.now() - inputs.values.soundBegan) / 1000;
  if (elapsed >= player.duration) stop();
  // When another window takes over, the file continues from the same place.
  else if (elapsed > 1) player.currentTime = elapsed;
  signal.throwIfAborted();
  player.addEventListener("ended", stop, { signal });
  await player.play();
  return source;
}

async function listen(audio: AudioContext, context: InputContext): Promise<AudioNode> {
  const stream = await capture("audio", context.inputs.values.sound, UNPROCESSED, context);
  await whenAllowed(audio, context);
  return audio.createMediaStreamSource(stream);
}

/** Sets the tempo, and moves the beat by less than half a beat so that it falls with the music's. */
function follow(controller: ControllerState, pulse: Pulse): void {
  const { tempo } = pulse;
  const hasChanged = Math.abs(tempo - Number(controller.value("tempo"))) > TEMPO_JITTER;
  controller.set({ beat: beatOn(pulse, controller.beat), ...(hasChanged && { tempo }) });
}

/** A microphone, a line in or a file. */
export const sound: Input = {
  title: "The sound",
  wanted: ({ inputs: { values: settings } }) =>
    settings.sound === "file"
      ? settings.soundBegan > 0 && [settings.soundBegan]
      : settings.sound !== "off" && [settings.sound],
  async open(context) {
    const { controller, inputs, signal, post } = context;
    const audio = new AudioContext({ latencyHint: "interactive" });
    let [ticks, peak, loudest] = [0, 0, SILENCE];
    let silent = false;
    const send = (features: SoundFeatures): void => {
      if (silent !== (silent = features.every((level) => level === 0)) || !silent)
        controller.link.send({ type: "set", values: soundValues(features), live: true });
    };
    onAbort(signal, () => {
      void audio.close();
      send(SILENCE);
      post({ type: "meter", features: SILENCE, peak: 0 });
    });
    await audio.audioWorklet.addModule(tapUrl);
    const source = await (inputs.values.sound === "file" ? playFile : listen)(audio, context);
    const tap = new AudioWorkletNode(audio, "tap", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    source.connect(tap);

    const tracker = new BeatTracker();
    const analyzer = new Analyzer(audio.sampleRate, (features) => {
      send(features);
      const pulse = inputs.values.followBeat && tracker.push(features);
      if (pulse && isStepping(controller)) follow(controller, pulse);
      loudest = loudest.map((level, i) => Math.max(level, features[i]));
      if (++ticks % TICKS_PER_METER > 0) return;
      post({ type: "meter", features: loudest, peak });
      [peak, loudest] = [0, SILENCE];
    });
    tap.port.onmessage = ({ data }: MessageEvent<Float32Array>) => {
      if (signal.aborted) return;
      const gain = 10 ** (inputs.values.gain / 20);
      const samples = data.map((sample) => sample * gain);
      for (const sample of samples) peak = Math.max(peak, Math.abs(sample));
      analyzer.push(samples);
    };
  },
};
