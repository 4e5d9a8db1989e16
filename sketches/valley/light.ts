import {
  type Bounds,
  clamp,
  type Grid,
  type Impact,
  latticeFor,
  lerp,
  scratch,
  smoothstep,
  toLab,
} from "somscape";
import type { Crowd } from "./crowd.ts";
import { TRAIL } from "./trails.ts";

/** How far an impact's ring of light gets, in source units. */
const RING = 0.3;

/** How brightly the rings of some impacts light a point. */
function ringsAt(impacts: readonly Impact[], px: number, py: number): number {
  let light = 0;
  for (const { x, y, age, strength } of impacts) {
    const away = Math.sqrt((px - x) * (px - x) + (py - y) * (py - y));
    light += strength * Math.max(0, 1 - Math.abs(away - RING * age * (2 - age)) / 0.028);
  }
  return light;
}

/** The light that walkers shed on the land: about 1 where they are spread evenly, and 0 where there are none. */
export function lanternLight({ trails, presence }: Crowd, bounds: Bounds): Grid {
  const { width, height } = latticeFor(bounds, Math.sqrt(presence.length) / 4);
  const data = new Float32Array(width * height);
  const share = (1.3 * data.length) / presence.length;
  for (let walker = 0; walker < presence.length; walker++) {
    const u = ((trails[2 * TRAIL * walker] - bounds.left) / bounds.width) * (width - 1);
    const v = ((trails[2 * TRAIL * walker + 1] - bounds.top) / bounds.height) * (height - 1);
    if (!(u >= 0 && v >= 0 && u < width - 1 && v < height - 1)) continue;
    const cell = (v | 0) * width + (u | 0);
    const right = u - (u | 0);
    const below = v - (v | 0);
    const light = share * presence[walker];
    data[cell] += light * (1 - right) * (1 - below);
    data[cell + 1] += light * right * (1 - below);
    data[cell + width] += light * (1 - right) * below;
    data[cell + width + 1] += light * right * below;
  }
  // A throng is hardly brighter than a crowd, which keeps the light from flooding out around it.
  return doubled(doubled({ width, height, data: data.map((light) => (2 * light) / (1 + light)) }));
}

/** A grid with twice the cells each way, along a B-spline (Chaikin), so that one bilinear read of it is smooth. */
function doubled({ width, height, data }: Grid): Grid {
  const finer = new Float32Array(4 * data.length);
  for (let y = 0, at = 0; y < 2 * height; y++) {
    const [near, far] = [y >> 1, clamp((y >> 1) + 2 * (y & 1) - 1, 0, height - 1)];
    for (let x = 0; x < 2 * width; x++) {
      const beside = clamp((x >> 1) + 2 * (x & 1) - 1, 0, width - 1);
      const along = (row: number): number =>
        lerp(data[row * width + (x >> 1)], data[row * width + beside], 0.25);
      finer[at++] = lerp(along(near), along(far), 0.25);
    }
  }
  return { width: 2 * width, height: 2 * height, data: finer };
}

interface LightSettings {
  readonly ink: string;
  readonly tint: number;
  readonly glow: number;
  readonly strikes: number;
  readonly size: number;
}

/**
 * The color and full width at each point of each trail. Walkers take the hue underfoot. They keep most of the ink's
 * lightness, or else glow with the picture's own, and then their trails are broad where it is bright.
 */
export function inkTrails(
  crowd: Crowd,
  footprints: Float32Array,
  impacts: readonly Impact[],
  look: LightSettings,
) {
  const { tint, glow, strikes, size } = look;
  const [light, a, b] = toLab(look.ink);
  const hue = Math.sqrt(tint);
  const dye = 1.4 * glow * hue;
  const color = scratch(footprints.length);
  const width = scratch(footprints.length / 3);
  const { colors, trails } = crowd;
  for (let walker = 0, point = 0; point < width.length; walker++) {
    const flare = 2 * strikes * ringsAt(impacts, trails[2 * point], trails[2 * point + 1]);
    // What does not depend on the footprints is the same all along the trail.
    const plainLight = (1 - glow) * lerp(light, colors[3 * walker], 0.45 * tint);
    const plainA = lerp(a, 1.4 * (1 - glow) * colors[3 * walker + 1], hue);
    const plainB = lerp(b, 1.4 * (1 - glow) * colors[3 * walker + 2], hue);
    const full = size * (1 + 0.8 * flare);
    // Trails are finest in the middle, where a broad one would deface the subject.
    const far = Math.abs(trails[2 * point] - 0.5) + Math.abs(trails[2 * point + 1] - 0.5);
    const own =
      glow *
      lerp(0.55, 1, smoothstep(0.15, 0.45, far)) *
      (0.55 + (0.9 * ((walker * 40503) & 0xffff)) / 0xffff);
    for (const end = point + TRAIL; point < end; point++) {
      const tone = footprints[3 * point];
      const lit = plainLight + glow * (0.3 + tone * (0.84 - 0.17 * tone));
      color[3 * point] = lit + (1 - lit) * Math.min(0.8, 0.6 * flare);
      color[3 * point + 1] = plainA + dye * footprints[3 * point + 1];
      // Shadows are blue, where they would be gray.
      color[3 * point + 2] =
        plainB + dye * footprints[3 * point + 2] - (tone < 0.45 ? 0.22 * glow * (0.45 - tone) : 0);
      width[point] = full * (1 - glow + own * (0.6 + smoothstep(0.2, 0.75, tone)));
    }
  }
  return { color, width };
}
