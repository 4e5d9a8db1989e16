/** What a control can be found by. */
export interface Findable {
  readonly label: string;
  /** The sections that it is in, such as "Perform › Output". */
  readonly place: string;
  /** A parameter's key. */
  readonly key?: string;
  readonly help?: string;
  /** The words that it can be set to. */
  readonly options?: readonly string[];
  /** Why it does nothing with the present settings. */
  readonly unused?: string;
}

/** The words of some text, in lower case and without accents. "colorWeight" is two. */
const wordsOf = (text = ""): string[] =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** How well a control matches some words: 0 unless each of them begins a word of its text. */
function scoreOf({ label, key, place, options, help, unused }: Findable, typed: readonly string[]): number {
  const texts = [label, key, place, options?.join(" "), help].map(wordsOf);
  const [labelWords, keyWords] = texts;
  const isWhole = [labelWords, keyWords].some((words) => words.join("") === typed.join(""));
  const scores = typed.map((word) => {
    const first = texts.findIndex((words) => words.some((each) => each.startsWith(word)));
    return first < 0 ? 0 : texts.length - first;
  });
  if (scores.includes(0) && !isWhole) return 0;
  const leads = labelWords[0]?.startsWith(typed[0]) ? 0.5 : 0;
  return (isWhole ? 10 * typed.length : scores.reduce((a, b) => a + b)) + leads - (unused ? 0.75 : 0);
}

/** The controls that match what was typed, the best first: by label, key, section, option and then help. */
export function match<Control extends Findable>(controls: readonly Control[], query: string): Control[] {
  const typed = wordsOf(query);
  if (typed.length === 0) return controls.filter(({ unused }) => !unused);
  return controls
    .map((control) => ({ control, score: scoreOf(control, typed) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ control }) => control);
}
