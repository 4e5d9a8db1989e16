import { heatParams } from "../heat/heat.ts";
import type { SketchInput } from "../input.ts";
import type { Params, Value, Values } from "../params/param.ts";
import { sourceParams } from "../source/source-params.ts";

/** The state of a plain p5 sketch: all that has been done to it so far. */
export interface Journal {
  tick: number;
  /** The latest value of each parameter that the sketch can read. */
  values: Values;
  /** One `Entry` a line, as JSON. It is text so that a copy of the state costs nothing. */
  text: string;
  /** How many characters have been dropped from the start of the text. */
  dropped: number;
}

/** What happened just before the frame of a tick was drawn. The first entry has the seed and every value. */
export type JournalEntry = readonly [
  tick: number,
  change: { seed?: number; set?: Values; input?: SketchInput },
];

/** About an hour of a control that moves on every tick. Past it, the sketch can only be played on. */
const MAX_LENGTH = 6_000_000;

/** A modulator's full precision would more than double the journal's length. */
const shorten = (value: Value): Value => (typeof value === "number" ? Number(value.toPrecision(7)) : value);

function append(journal: Journal, entry: JournalEntry): void {
  journal.text += `${JSON.stringify(entry)}\n`;
  if (journal.text.length <= MAX_LENGTH) return;
  const cut = journal.text.indexOf("\n", MAX_LENGTH / 2) + 1;
  journal.text = journal.text.slice(cut);
  journal.dropped += cut;
}

/** The journal at tick 0 of a sketch with these parameters of its own. */
export function startJournal(seed: number, own: Params, given: Values): Journal {
  const keys = [own, sourceParams, heatParams].flatMap(Object.keys).filter((key) => key in given);
  const values = Object.fromEntries(keys.map((key) => [key, shorten(given[key])]));
  const journal = { tick: 0, values, text: "", dropped: 0 };
  append(journal, [0, { seed, set: values }]);
  return journal;
}

/** Moves on by a tick, and notes the values that have changed. */
export function addTick(journal: Journal, given: Values): void {
  journal.tick++;
  const changes = Object.entries(journal.values)
    .filter(([key, was]) => given[key] !== was && shorten(given[key]) !== was)
    .map(([key]) => [key, shorten(given[key])]);
  if (changes.length === 0) return;
  const set = Object.fromEntries(changes);
  journal.values = { ...journal.values, ...set };
  append(journal, [journal.tick, { set }]);
}

/** Notes a pointer or key event for the next tick. */
export const addInput = (journal: Journal, input: SketchInput): void =>
  append(journal, [journal.tick + 1, { input }]);

/** Reads a journal tick by tick while it grows. */
export class JournalReader {
  /** The last tick that was read. */
  tick = -1;
  /** The text that was read, and where in the whole journal it starts. */
  #read = { text: "", dropped: 0 };

  /** Whether a journal holds just what has been read, and goes on from there. */
  leadsTo(journal: Journal): boolean {
    const { text, dropped } = this.#read;
    const skipped = journal.dropped - dropped;
    return (
      journal.tick >= this.tick &&
      skipped >= 0 &&
      skipped <= text.length &&
      journal.text.startsWith(text.slice(skipped)) &&
      !(parseInt(journal.text.slice(text.length - skipped + 1)) <= this.tick)
    );
  }

  /** The changes of the next tick, from a journal that the reader `leadsTo`. */
  next({ text, dropped }: Journal): JournalEntry[1][] {
    const changes: JournalEntry[1][] = [];
    const start = `[${++this.tick},`;
    let at = this.#read.dropped + this.#read.text.length - dropped;
    while (text.startsWith(start, at)) {
      const end = text.indexOf("\n", at) + 1;
      changes.push((JSON.parse(text.slice(at, end)) as JournalEntry)[1]);
      at = end;
    }
    this.#read = { text: text.slice(0, at), dropped };
    return changes;
  }
}
