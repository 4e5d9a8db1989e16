import { placeIn, SketchFault } from "../../sketch/fault.ts";
import type { PlainProgram } from "../../sketch/plain/program.ts";

const SOUND = "p5.sound is not loaded. Make a control, and give it the sound under Animate.";

/** What to write in place of names that p5 1 or p5.sound had. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/\bcurveVertex is not/, "p5 2 calls it splineVertex."],
  [/\bcurve(Point|Tangent)? is not/, "p5 2 has spline, splinePoint and splineTangent."],
  [/\bcurveTightness is not/, 'p5 2 has splineProperty("tightness", amount).'],
  [/\bquadraticVertex is not/, "In p5 2, call bezierOrder(2), and then bezierVertex for each point."],
  [
    /\b(append|arrayCopy|concat|reverse|shorten|sort|splice|subset) is not def/,
    "p5 2 leaves this to arrays.",
  ],
  [/\bcreate(String|Number)Dict is not/, "p5 2 leaves this to objects and Maps."],
  [/\b(loadSound|soundFormats|userStartAudio|getAudioContext) is not/, SOUND],
  [/\bp5\.(FFT|AudioIn|Amplitude|Oscillator|Envelope|PolySynth|MonoSynth|Noise) is not/, SOUND],
];

/** The address that a sketch's script has in stack traces. */
export const urlOfScript = (file: string): string => `sketch:///${encodeURI(file)}`;

function placeOf({ scripts }: PlainProgram, stack: string): string | undefined {
  for (const frame of stack.split("\n")) {
    const script = scripts.find(({ file }) => frame.includes(`${urlOfScript(file)}:`));
    if (!script) continue;
    const url = urlOfScript(script.file);
    const place = script.map
      ? placeIn(frame, url, script.map)
      : `${script.file}:${parseInt(frame.split(`${url}:`)[1])}`;
    if (place) return place;
  }
  return undefined;
}

/** Whatever was thrown in a sketch's realm, as an error that names the file and line. */
export function faultOf(program: PlainProgram, cause: unknown): SketchFault {
  // An error from another realm is no instance of this one's Error.
  const { message = String(cause), stack = "" } = Object(cause) as Partial<Error>;
  const advice = ADVICE.find(([pattern]) => pattern.test(message))?.[1];
  return new SketchFault(
    `${placeOf(program, stack) ?? program.file}: ${message}${advice ? `. ${advice}` : ""}`,
  );
}
