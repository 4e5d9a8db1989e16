import { LINEAR } from "../math/color.ts";

/** Frames are judged from this many pixels, in this many zones. */
export const PROBE = { width: 192, height: 128 };
const [COLUMNS, ROWS] = [12, 8];
const ZONES = COLUMNS * ROWS;
/** Just over a third of a second, in milliseconds. */
const GAP = 340;
/** The changes that count, in luminance and in saturated red: a little under WCAG's 0.1 and 20/320. */
const STEPS = [0.08, 0.05];
/** The share of the picture that may flash faster. Broadcast rules allow a quarter. */
const AREA = 0.125;

/** Tracks the rises and falls of luminance or red in one zone. A flash is a rise and a fall. */
class FlashTracker {
  /** The darkest and the lightest since the last turn. */
  #low = Infinity;
  #high = -Infinity;
  #direction = 0;
  /** When it last turned down, and up. */
  readonly #turned = [-Infinity, -Infinity];

  constructor(private readonly step: number) {}

  isTooSoon(level: number, time: number): boolean {
    const turn = this.#turn(level);
    return turn !== 0 && time - this.#turned[Number(turn > 0)] < GAP;
  }

  accept(level: number, time: number): void {
    const turn = this.#turn(level);
    this.#low = turn ? level : Math.min(this.#low, level);
    this.#high = turn ? level : Math.max(this.#high, level);
    if (!turn) return;
    this.#direction = turn;
    this.#turned[Number(turn > 0)] = time;
  }

  #turn(level: number): number {
    if (this.#direction <= 0 && level - this.#low >= this.step) return 1;
    return this.#direction >= 0 && this.#high - level >= this.step ? -1 : 0;
  }
}

/** Says which frames may be shown, so that no more than three flashes a second are, whatever causes them. */
export class FlashLimiter {
  /** For luminance, then for red: each zone, and last the whole picture. */
  readonly #trackers = STEPS.map((step) => Array.from({ length: ZONES + 1 }, () => new FlashTracker(step)));

  /** Takes a frame's RGBA at the size of `PROBE`, and its time in milliseconds. If it is refused, keep showing the previous one. */
  admits(rgba: ArrayLike<number>, time: number): boolean {
    const levels = measure(rgba);
    const refused = this.#trackers.some((trackers, kind) => {
      const soon = trackers.map((tracker, zone) => tracker.isTooSoon(levels[kind][zone], time));
      return soon[ZONES] || soon.filter(Boolean).length > AREA * ZONES;
    });
    if (refused) return false;
    this.#trackers.forEach((trackers, kind) =>
      trackers.forEach((tracker, zone) => tracker.accept(levels[kind][zone], time)),
    );
    return true;
  }
}

function measure(rgba: ArrayLike<number>): Float64Array[] {
  const [luminance, red] = STEPS.map(() => new Float64Array(ZONES + 1));
  const [across, down] = [PROBE.width / COLUMNS, PROBE.height / ROWS];
  for (let y = 0, i = 0; y < PROBE.height; y++) {
    for (let x = 0; x < PROBE.width; x++, i += 4) {
      const zone = ((y / down) | 0) * COLUMNS + ((x / across) | 0);
      const share = rgba[i + 3] / (255 * across * down);
      const r = LINEAR[rgba[i]];
      const g = LINEAR[rgba[i + 1]];
      const b = LINEAR[rgba[i + 2]];
      luminance[zone] += share * (0.2126 * r + 0.7152 * g + 0.0722 * b);
      if (r > 4 * (g + b)) red[zone] += share * (r - g - b);
    }
  }
  for (const levels of [luminance, red]) levels[ZONES] = levels.reduce((sum, level) => sum + level) / ZONES;
  return [luminance, red];
}
