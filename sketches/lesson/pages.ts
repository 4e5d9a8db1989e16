/** A row of controls under a page's words. */
export type Tool =
  "lattice" | "size" | "picker" | "range" | "rate" | "apply" | "steps" | "reset" | "solve" | "shapes" | "net";

interface LessonPage {
  readonly title: string;
  readonly words: string;
  readonly tools: readonly Tool[];
}

export const PAGES = {
  nodes: {
    title: "A grid of guesses",
    words:
      "A self-organizing map is a grid of nodes. Each node holds a few numbers, its weights. Here there are three, shown as red, green and blue, and they start at random. Point at a node to read them.",
    tools: ["size", "lattice", "reset"],
  },
  input: {
    title: "Show it a color",
    words:
      "The map learns from examples, one at a time. An example has as many numbers as a node, so here it is a color too. Pick one, or take one at random.",
    tools: ["picker"],
  },
  similarity: {
    title: "Who is most like it?",
    words:
      "Every node compares its weights with the input. The smaller the difference, the larger its tile is drawn here. Try a few inputs, and see which nodes answer.",
    tools: ["picker"],
  },
  winner: {
    title: "The best match wins",
    words:
      "The node most like the input is the best matching unit, or BMU. It need not be a good match. It only has to be the best there is.",
    tools: ["picker"],
  },
  distance: {
    title: "How far from the winner?",
    words:
      "Now forget color. What counts next is place: how far each node lies from the BMU, measured across the grid. The map uses two distances, one between colors and one between places.",
    tools: ["picker", "lattice"],
  },
  range: {
    title: "The winner has a reach",
    words:
      "Nodes within range of the BMU are its neighborhood. They will learn along with it: those nearby a lot, those at the rim hardly at all, and the rest not at all.",
    tools: ["range", "picker"],
  },
  update: {
    title: "The neighbors lean in",
    words:
      "Each neighbor moves its weights part of the way toward the input. The learning rate says how far. The inner tiles show what each node is about to become.",
    tools: ["rate", "range", "apply"],
  },
  repeat: {
    title: "Now do it over and over",
    words:
      "That is the whole rule. Repeat it and like colors gather, though nobody sorts them. Start with a wide range, then narrow it to bring out detail.",
    tools: ["rate", "range", "steps", "reset"],
  },
  channels: {
    title: "Any numbers will do",
    words:
      "Untick a channel beside the grid, and the map neither sees it nor learns it. Two numbers lie flat on a grid; three have to fold. A table of fifty columns works the same way.",
    tools: ["range", "steps", "reset"],
  },
  hand: {
    title: "Your turn",
    words:
      "Order these tiles yourself, so that neighbors look alike. Drag one onto another, or click two, to swap them. The thicker a seam, the more its two sides differ. Then let a map try.",
    tools: ["solve"],
  },
  cloud: {
    title: "Weights can be places",
    words:
      "Give each node two weights, x and y, and draw it there, tied to its neighbors. The same rule now spreads a net over a cloud of points. Drag across it to pour in more of them.",
    tools: ["net", "shapes"],
  },
} as const satisfies Record<string, LessonPage>;

export type PageName = keyof typeof PAGES;
export const PAGE_NAMES = Object.keys(PAGES) as PageName[];

/** Whether a page comes at or after another. */
export const reached = (page: PageName, other: PageName): boolean =>
  PAGE_NAMES.indexOf(page) >= PAGE_NAMES.indexOf(other);
