// Background subtraction: whatever differs from a learned picture of the empty room is present.

import { clamp } from "../../math/scalar.ts";
import { blur } from "../blur.ts";
import type { Raster } from "../source.ts";

/** What a camera has learned of its room. */
export interface Room {
  /** The empty room's red, green and blue levels at each pixel. */
  readonly levels: Float32Array;
  /** The seconds for which something has covered each pixel. */
  readonly covered: Float32Array;
  /** How surely something is there at each pixel, from 0 to 255. It is replaced, never changed. */
  presence: Uint8Array;
}

/** A difference of this many levels, summed over the channels, is noise; one of the second is surely someone. */
const [NOISE, SURE] = [26, 56];
/** The presence from which a pixel counts as covered. */
const COVERED = 64;
/** The seconds in which the room follows its light: where it is surely in view, and where it may be. */
const [ADAPTING, DOUBTFUL] = [4, 90];
/** The seconds after which a thing that has never left is furniture. */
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

/** Gives the whole room, and so what visitors hide of it, the median change of light of the part in view. */
function relight({ levels, presence }: Room, rgba: Uint8Array): void {
  for (let channel = 0; channel < 3; channel++) {
    const ratios: number[] = [];
    for (let i = 0; i < presence.length; i += 37)
      if (presence[i] < COVERED) ratios.push((rgba[4 * i + channel] + 4) / (levels[3 * i + channel] + 4));
    if (ratios.length < presence.length / 37 / 8) return;
    const gain = Float32Array.from(ratios).sort()[ratios.length >> 1];
    for (let at = channel; at < levels.length; at += 3)
      levels[at] = clamp((levels[at] + 4) * gain - 4, 0, 255);
  }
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
    if (seen[first] || presence[first] < COVERED) continue;
    const [patch, rim] = [[first], [] as number[]];
    let [inFrame, inRoom] = [0, 0];
    seen[first] = 1;
    for (const pixel of patch) {
      for (const step of steps) {
        const next = pixel + step;
        if (seen[next] !== 0 || Math.abs((next % width) - (pixel % width)) > 1) continue;
        if (presence[next] >= COVERED) {
          seen[next] = 1;
          patch.push(next);
          continue;
        }
        rim.push(next);
        // The blur spreads a patch past its true outline, so the step is taken from further in.
        const inner = presence[pixel - 2 * step] >= COVERED ? pixel - 2 * step : pixel;
        for (let k = 0; k < 3; k++) {
          inFrame += Math.abs(rgba[4 * inner + k] - rgba[4 * next + k]);
          inRoom += Math.abs(levels[3 * inner + k] - levels[3 * next + k]);
        }
      }
    }
    // A visitor who is passing can look so for a moment.
    const lasting = patch.filter((pixel) => covered[pixel] > 1).length > 0.8 * patch.length;
    if (lasting && inRoom > 2 * inFrame) found.push(patch, rim);
  }
  return found.flat();
}

/** Finds who is in a frame, some `seconds` after the last, and learns the part of the room that is in view. */
export function watchRoom(room: Room, frame: Raster, seconds: number): void {
  const { levels, covered } = room;
  const { rgba, width } = frame;
  relight(room, rgba);
  const apart = blur(differences(room, rgba), width, 1);
  const presence = (room.presence = new Uint8Array(apart.length));
  const learn = (i: number, share: number): void => {
    for (let k = 0; k < 3; k++) levels[3 * i + k] += share * (rgba[4 * i + k] - levels[3 * i + k]);
  };
  let lasting = 0;
  for (let i = 0; i < apart.length; i++) {
    presence[i] = 255 * clamp((apart[i] - NOISE) / (SURE - NOISE));
    covered[i] = presence[i] < COVERED ? 0 : covered[i] + seconds;
    if (covered[i] > UPSET) lasting++;
    if (presence[i] === 0 || covered[i] > FURNITURE) learn(i, seconds / ADAPTING);
    else if (presence[i] < COVERED) learn(i, seconds / DOUBTFUL);
  }
  if (lasting > EVERYWHERE * apart.length) Object.assign(room, learnRoom(frame));
  else for (const pixel of vacated(room, frame)) learn(pixel, 1);
}
