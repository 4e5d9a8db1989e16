import type { Sketch, Sketches } from "somscape";

const modules = import.meta.glob<Sketch>(["./*.{ts,js}", "!./index.ts"], { eager: true, import: "default" });

/** The order of the picker. A piece that is not named here comes after those that are. */
const ORDER = [
  "weave",
  "thread",
  "veil",
  "drape",
  "glass",
  "palette",
  "valley",
  "stain",
  "tidy",
  "alphabet",
  "sift",
  "wall",
  "wake",
  "ridges",
];
const place = (id: string): number => (ORDER.includes(id) ? ORDER.indexOf(id) : ORDER.length);

/** The built-in pieces: every other file in this folder, under its file's name. */
export const sketches: Sketches = new Map(
  Object.entries(modules)
    .map(([file, sketch]) => [file.slice("./".length, -".ts".length), sketch] as const)
    .sort(([a], [b]) => place(a) - place(b)),
);
