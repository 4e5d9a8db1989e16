import type { Source } from "../../sources/source.ts";
import type { Values } from "../params/param.ts";
import type { Moment } from "../run/moment.ts";
import { SLOTS, Sources, type Trackings } from "../source/sources.ts";
import { clipTimeAt } from "./clip-journal.ts";
import { JournalReader } from "./journal.ts";

const NO_CLIPS = { tick: 0, values: {}, text: "", dropped: 0 };

/** The source of a plain sketch, tick by tick from its start. */
export class PastSource {
  readonly #reader = new JournalReader();
  #clip: Values = {};
  #sources?: Sources;
  #trackings?: Trackings;
  #make!: () => Source;
  #source?: Source;

  /** The source at the tick being drawn. A camera's past frames and a picture that is gone give way to the present. */
  get source(): Source {
    return (this.#source ??= this.#make());
  }

  /** Goes on to the next tick on the way to a moment. `given` are the values that the sketch had there. */
  step({ library, source, clipJournal = NO_CLIPS }: Moment, given: Values): void {
    for (const { set } of this.#reader.next(clipJournal)) this.#clip = { ...this.#clip, ...set };
    const [values, { tick }] = [{ ...given, ...this.#clip }, this.#reader];
    const [sources, time] = [(this.#sources ??= new Sources(library)), clipTimeAt(values, tick)];
    const isAtHand = SLOTS.map((key) => String(values[key])).every(
      (name) => ["fractal", "text", "none"].includes(name) || library.has(name),
    );
    this.#trackings = isAtHand ? sources.track(values, tick, undefined, this.#trackings, time) : undefined;
    this.#make = () => (isAtHand ? sources.at(values, tick, undefined, this.#trackings, time) : source);
    this.#source = undefined;
  }
}
