// Background subtraction: whatever differs from a learned picture of the empty room is present.

import { clamp } from "../../math/scalar.ts";
import { blur } from "../blur.ts";
import type { Raster } from "../source.ts";

/** What a camera has learned of its room. */
export interface Room {
  /** The empty room's red, green and blue levels at each pixel. */
  readonly levels: Float32Array;
  /** The seconds for which something has covered each pixel without stirring. */
  readonly covered: Float32Array;
  /** How surely something is there at each pixel, from 0 to 255. It is replaced, never changed. */
  presence: Uint8Array;
}

/** A difference of this many levels, summed over the channels, is noise; one of the second is surely someone. */
const [NOISE, SURE] = [26, 56];
/** Under this level a room shows too little to be learned. */
const DARK = 32;
/** The presence from which a pixel counts as covered. */
const COVERED = 64;
/** The seconds in which the room follows its light: where it is surely in view, and where it may be. */
const [ADAPTING, DOUBTFUL] = [4, 90];
/** Only what has rested for this many seconds can be a vacated patch, which keeps one apart from whoever passes it. */
const RESTING = 1;
/** The seconds after which a thing that has never stirred is furniture. */
const FURNITURE = 30 * 60;
/** When this share of the picture has differed for so many seconds, the camera was moved or the lamps were changed. */
const [EVERYWHERE, UPSET] = [0.85, 3];

/** Takes a frame to be the empty room. */
export function learnRoom({ rgba }: Raster): Room {
  const count = rgba.length / 4;
  return {
    levels: new Float32Array(3 * count).map((_, i) => rgba[i + Math.floor(i / 3)]),
    covered: new Float32Array(count),
    presence: new Uint8Array(count),
  };
}

/**
 * Gives the whole room, and so what visitors hide of it, the median change of light of the part in view. It says
 * whether light has come to a room that was too dark to be learned, as it does when a camera starts.
 */
function relight({ levels, presence }: Room, rgba: Uint8Array): boolean {
  const inView: number[] = [];
  for (let i = 0; i < presence.length; i += 37) if (presence[i] < COVERED) inView.push(i);
  if (inView.length < presence.length / 37 / 8) return false;
  const median = (of: (pixel: number) => number): number =>
    Float32Array.from(inView, of).sort()[inView.length >> 1];
  const gains = [0, 1, 2].map((k) => median((i) => (rgba[4 * i + k] + 4) / (levels[3 * i + k] + 4)));
  if (gains[1] > 1.15 && median((i) => levels[3 * i + 1]) < DARK) return true;
  for (let k = 0; k < 3; k++)
    for (let at = k; at < levels.length; at += 3) levels[at] = clamp((levels[at] + 4) * gains[k] - 4, 0, 255);
  return false;
}

/** How far each pixel is from the room's color, or from that color in a light shadow. */
function differences({ levels, presence }: Room, rgba: Uint8Array): Float32Array {
  const apart = new Float32Array(presence.length);
  for (let i = 0, at = 0; i < apart.length; i++, at += 3) {
    const red = rgba[4 * i];
    const green = rgba[4 * i + 1];
    const blue = rgba[4 * i + 2];
    const shade = clamp(
      (red + green + blue + 1) / (levels[at] + levels[at + 1] + levels[at + 2] + 1),
      0.9,
      1,
    );
    const distance =
      Math.abs(red - shade * levels[at]) +
      Math.abs(green - shade * levels[at + 1]) +
      Math.abs(blue - shade * levels[at + 2]);
    apart[i] = Math.min(distance, 1.5 * SURE);
  }
  return apart;
}

/**
 * The covered pixels that nothing covers. Someone who was there while the room was learned leaves such a patch on
 * going. It is told from a visitor by its outline, which is sharp in the learned room and not in the frame.
 */
function vacated({ levels, covered, presence }: Room, { rgba, width }: Raster): number[] {
  const [seen, found] = [new Uint8Array(presence.length), [] as number[][]];
  const steps = [-1, 1, -width, width];
  for (let first = 0; first < seen.length; first++) {
    if (seen[first] || covered[first] < RESTING) continue;
    const [patch, rim] = [[first], [] as number[]];
    let [inFrame, inRoom, hidden] = [0, 0, 0];
    seen[first] = 1;
    for (const pixel of patch) {
      for (const step of steps) {
        const next = pixel + step;
        if (seen[next] !== 0 || Math.abs((next % width) - (pixel % width)) > 1) continue;
        if (covered[next] >= RESTING) {
          seen[next] = 1;
          patch.push(next);
        } else if (presence[next] >= COVERED) hidden++;
        if (presence[next] >= COVERED) continue;
        rim.push(next);
        // The blur spreads a patch past its true outline, so the step is taken from further in.
        const inner = presence[pixel - 2 * step] >= COVERED ? pixel - 2 * step : pixel;
        for (let k = 0; k < 3; k++) {
          inFrame += Math.abs(rgba[4 * inner + k] - rgba[4 * next + k]);
          inRoom += Math.abs(levels[3 * inner + k] - levels[3 * next + k]);
        }
      }
    }
    // The still middle of someone who sways has little outline in view.
    if (rim.length > 2 * hidden && inRoom > 2 * inFrame) found.push(patch, rim);
  }
  return found.flat();
}

/** Finds who is in a frame, some `seconds` after the `last`, and learns the part of the room that is in view. */
export function watchRoom(room: Room, frame: Raster, last: Raster, seconds: number): void {
  const { levels, covered } = room;
  const { rgba, width } = frame;
  if (relight(room, rgba)) Object.assign(room, learnRoom(frame));
  const apart = blur(differences(room, rgba), width, 1);
  const presence = (room.presence = new Uint8Array(apart.length));
  const learn = (i: number, share: number): void => {
    for (let k = 0; k < 3; k++) levels[3 * i + k] += share * (rgba[4 * i + k] - levels[3 * i + k]);
  };
  let lasting = 0;
  for (let i = 0; i < apart.length; i++) {
    presence[i] = 255 * clamp((apart[i] - NOISE) / (SURE - NOISE));
    const stirs = Math.abs(rgba[4 * i] + rgba[4 * i + 1] - last.rgba[4 * i] - last.rgba[4 * i + 1]) > NOISE;
    covered[i] = stirs || presence[i] < COVERED ? 0 : covered[i] + seconds;
    if (covered[i] > UPSET) lasting++;
    if (presence[i] === 0 || covered[i] > FURNITURE) learn(i, seconds / ADAPTING);
    else if (presence[i] < COVERED) learn(i, seconds / DOUBTFUL);
  }
  if (lasting > EVERYWHERE * apart.length) Object.assign(room, learnRoom(frame));
  else for (const pixel of vacated(room, frame)) learn(pixel, 1);
}
