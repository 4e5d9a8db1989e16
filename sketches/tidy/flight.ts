import { clamp, type Dots, lerp, scratch, smoothstep, toLab, type View, wave } from "somscape";
import { type Cycle, type Flock, progress, type TripTiming, unsettle } from "./trip.ts";

/** How the grains fly. */
interface FlightStyle extends TripTiming {
  readonly swirl: number;
  readonly dot: number;
  readonly heap: string;
  readonly ground: string;
}

/** The sine or cosine of five times an angle, from that of the angle. */
const fivefold = (x: number): number => x * (5 + x * x * (16 * x * x - 20));

/** The turns that take a direction, given as its cosine and sine, toward the nearest of five arms. `tight` narrows them. */
function towardArm(cos: number, sin: number, tight: number): number {
  const cos5 = fivefold(cos);
  const sin5 = fivefold(sin);
  // Close to the angle from the arm, at a fraction of an arctangent's cost.
  const slope = sin5 / (Math.abs(sin5) + Math.abs(cos5) + 1e-9);
  const off = (cos5 < 0 ? slope : 2 * Math.sign(sin5) - slope) / 20;
  return lerp(0.036 * sin5, 0.8 * off, tight);
}

/** The grains on their way from their homes to their heaps. */
export function fly(flock: Flock, manner: FlightStyle, { stage, visible }: View, cycle: Cycle): Dots {
  const { homes, colors, heaps, lift } = flock;
  const { swirl, dot, flurry, fringe } = manner;
  const [spin, breeze] = [cycle(11), cycle(32)];
  const shares = progress(flock, manner, cycle);
  // As the picture gathers, the heaps move out into a wreath around it.
  const wreath = fringe * smoothstep(0.05, 0.7, 1 - mean(shares));
  unsettle(shares, flock, manner, stage, breeze);

  const [points, color, size] = [2, 3, 1].map((each) => scratch(each * shares.length));
  const [ground] = toLab(manner.ground);
  const whirls = manner.heap === "whirls";
  const shine = whirls && ground < 0.5 ? 1 : 0;
  const storm = flurry * smoothstep(0.72, 1, lift);
  // Beside a narrow picture, they have the rest of the frame to spread into.
  const room = lerp(1, clamp((0.85 * visible.width) / stage.width, 1, 1.7), fringe * (1 - 0.6 * wreath));
  let first = 0;
  let last = shares.length;
  for (let grain = 0; grain < shares.length; grain++) {
    const home = 3 * grain;
    const heap = 5 * grain;
    const t = shares[grain];
    const flown = t * t * (3 - 2 * t);
    const left = 1 - flown;
    // A grain soon forgets where it came from, joins its heap's stream, and takes its own place only at the end.
    const homely = left * left * left;
    let x = homes[home];
    let y = homes[home + 1];
    if (t > 0) {
      const u = (2 * heaps[heap] - 1) / stage.width;
      const v = (2 * heaps[heap + 1] - 1) / stage.height;
      const out = lerp(1, 1.06 / (0.06 + Math.sqrt(u * u + v * v)), wreath);
      const heapX = out * (heaps[heap] - 0.5) * room;
      const heapY = out * (heaps[heap + 1] - 0.5);
      let offX = heaps[heap + 2];
      let offY = heaps[heap + 3];
      if (whirls) {
        // A whirl is twisted from its rim to its middle, and its grains crowd into five arms.
        const far = Math.sqrt(offX * offX + offY * offY) + 1e-6;
        const turn =
          spin -
          (2.2 + 1.2 * wreath) * Math.sqrt(far) +
          towardArm(offX / far, offY / far, wreath) +
          7 * heaps[heap];
        const wide = (0.8 + 4 * far + 1.3 * storm) * (1 - 0.08 * wreath);
        const cos = wide * wave(turn + 0.25);
        const sin = wide * wave(turn);
        offX = cos * heaps[heap + 2] - sin * offY;
        offY = sin * heaps[heap + 2] + cos * offY;
      }
      const settled = flown * flown * flown * flown;
      const aside = 3 * swirl * flown * left * left * (1 - 0.6 * wreath);
      x = lerp(0.5 + heapX, x, homely) + settled * offX - aside * (1.6 * heapY + 0.9 * heapX);
      y = lerp(0.5 + heapY, y, homely) + settled * offY + aside * (0.7 * heapX - 0.6 * heapY);
      if (whirls) {
        // Waves from the finest to the widest curl the streams.
        const gust = stage.height * flown * (4 * left + 0.35 + 0.9 * storm);
        x += gust * 0.02 * wave(6.1 * y + 2 * x + 3 * breeze);
        y += gust * 0.03 * wave(4.3 * x - y - 2 * breeze);
        x += gust * 0.05 * wave(2.3 * y - breeze);
        y += gust * 0.05 * wave(1.4 * x + breeze);
      }
    }
    // At home the beads lie in a swell that winds out from the middle.
    let swell = 0;
    if (whirls && t < 1) {
      const dx = homes[home] - 0.5;
      const dy = homes[home + 1] - 0.5;
      const far = Math.sqrt(dx * dx + dy * dy) + 0.01;
      swell = homely * Math.min(1, 0.12 + 8 * far * far) * wave(13 * far + (0.5 * dx) / far - 2 * spin);
      x -= (0.011 * swell * dy) / far;
      y += (0.011 * swell * dx) / far;
    }
    // The picture is drawn over the whirls, so its grains fill the arrays from the far end.
    const at = whirls && t < 0.15 ? --last : first++;
    points[2 * at] = x;
    points[2 * at + 1] = y;
    const tone = colors[home];
    const bead = whirls ? lerp(0.58 + 0.32 * tone + 0.2 * swell, 1.02 - 0.12 * wreath, flown) : 1;
    size[at] = bead * dot * lerp(Math.min(heaps[heap + 4], 1.2 * homes[home + 2]), homes[home + 2], homely);
    // Away from home, a grain as light or dark as the ground would be lost on it. On a dark ground, whirls shine.
    const apart = flown * Math.max(0, 0.16 - Math.abs(tone - ground)) * (ground > 0.5 ? -0.45 : 0.6);
    const lit = shine * (0.4 + 0.6 * Math.min(1, 4 * t));
    const dark = (1 - tone) * (1 - tone);
    color[3 * at] = tone + apart + lit * (0.07 + 0.36 * dark);
    color[3 * at + 1] = colors[home + 1] * (1 + 0.5 * lit);
    color[3 * at + 2] = colors[home + 2] * (1 + 0.5 * lit) - 0.1 * lit * lit * dark;
  }
  return { points, size, color };
}

function mean(values: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}
