import { SingleBar } from "cli-progress";
import { describeSeconds, describeSpeed } from "../../math/duration.ts";

/** Shows how a render is going on standard error: a bar in a terminal, a line every few seconds in a log. */
export class ProgressBar {
  readonly #bar = new SingleBar({
    format: "{bar} {percentage}%  {status}",
    barsize: 24,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    noTTYOutput: true,
    notTTYSchedule: 5000,
    clearOnComplete: true,
  });
  /** Frames recorded in each part, by its first frame. */
  readonly #parts = new Map<number, number>();
  #total = 1;
  #kept = 0;
  #recorded = 0;
  #since = 0;

  constructor(private readonly quiet: boolean) {}

  /** `kept` of the frames are there from an earlier try. */
  start(total: number, kept = 0): void {
    if (kept > 0) this.warn(`Resuming: ${kept} of ${total} frames are already done.`);
    this.#total = total;
    this.#kept = kept;
    this.#since = performance.now();
    if (!this.quiet) this.#bar.start(total, kept, { status: "starting" });
  }

  seeking(share: number): undefined {
    if (this.#recorded > 0) return;
    this.#since = performance.now();
    this.status(`playing up to the first frame: ${Math.round(share * 100)}%`);
  }

  scanned(share: number): undefined {
    this.#since = performance.now();
    this.status(`looking for flashes: ${Math.round(share * 100)}%`);
  }

  recorded(from: number, frames: number): undefined {
    // Reports may overtake one another.
    const before = this.#parts.get(from) ?? 0;
    if (frames <= before) return;
    this.#parts.set(from, frames);
    this.#recorded += frames - before;
    const done = this.#kept + this.#recorded;
    const speed = describeSpeed(this.#recorded, this.#total - done, (performance.now() - this.#since) / 1000);
    this.#bar.update(done, { status: `${done}/${this.#total} frames, ${speed}` });
  }

  /** The share of a still that is drawn. */
  drawn(share: number): undefined {
    const seconds = (performance.now() - this.#since) / 1000;
    const left = share > 0 ? `, ${describeSeconds(seconds / share - seconds)} left` : "";
    this.#bar.update(share, { status: `drawing${left}` });
  }

  /** How many of some things are done, such as a folder's pictures. */
  counted(doing: string, done: number, total: number): undefined {
    this.#bar.update(done / total, { status: `${doing}: ${done}/${total}` });
  }

  /** How far a clip's import has come. */
  imported(status: string, share: number): undefined {
    this.#bar.update(share * this.#total, { status });
  }

  status(status: string): void {
    this.#bar.update({ status });
  }

  note(message: string): void {
    if (!this.quiet) console.error(message);
  }

  /** Something that the artist should know, even when they asked for quiet. */
  warn(message: string): void {
    console.error(message);
  }

  /** Takes the bar away, and leaves a last line if there is one. */
  stop(message?: string): void {
    this.#bar.stop();
    if (message) this.note(message);
  }
}
