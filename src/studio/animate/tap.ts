import { BEATS_PER_BAR } from "../../composition/globals.ts";
import type { Link, PlayerState } from "../../live/link.ts";
import type { Values } from "../../sketch/params/param.ts";

/** A longer wait than this, in milliseconds, begins a new count. */
const PAUSE_MS = 3000;
const TAPS = 8;

/** Finds the tempo and the beat from taps. */
export class Tapper {
  #times: number[] = [];
  #beat = 0;

  /** The settings for a tap at a time in milliseconds, when the composition is at about this beat. */
  tap(time: number, beat: number): Values {
    const goesOn = time - this.#times.at(-1)! <= PAUSE_MS;
    const times = (this.#times = goesOn ? [...this.#times.slice(1 - TAPS), time] : [time]);
    this.#beat = goesOn ? this.#beat + 1 : Math.round(beat);
    const tempo = Number(((60_000 * (times.length - 1)) / (time - times[0])).toFixed(1));
    return { beat: this.#beat, ...(Number.isFinite(tempo) && { tempo }) };
  }
}

/** The function that a tap calls. While cues wait for the bar, the first of some taps is the start of one. */
export function createTap(link: Link): (state: PlayerState) => void {
  const tapper = new Tapper();
  let beat = 0;
  link.listen((report) => report.type === "progress" && (beat = report.beat));
  return ({ globals }) => {
    const unit = globals["cue.wait"] === "bar" ? BEATS_PER_BAR : 1;
    link.send({
      type: "set",
      values: tapper.tap(performance.now(), unit * Math.round(beat / unit)),
      live: true,
    });
  };
}
