import { layoutParam, param, TOPOLOGIES, type Values, type StepContext, type ValuesOf } from "somscape";
import { PAGE_NAMES, type PageName, PAGES, reached, type Tool } from "./pages.ts";

export const MAX_SIZE = 24;
export const SHAPES = ["ring", "islands", "spiral", "square"] as const;

const onPages = (test: (page: PageName) => boolean) => ({
  featured: true,
  when: ({ page }: Values) => test(page as PageName),
});
const withTool = (...tools: Tool[]) =>
  onPages((page) => PAGES[page].tools.some((tool) => tools.includes(tool)));
const withInput = onPages((page) => reached(page, "input") && !reached(page, "hand"));
/** Set by the pointer or the keys, and kept off the panel. */
const byPointer = { when: () => false };

export const params = {
  page: param.choice("nodes", PAGE_NAMES, { featured: true, help: "The page of the lesson." }),
  size: param.int(10, {
    ...onPages((page) => !reached(page, "hand")),
    min: 3,
    max: MAX_SIZE,
    help: "Nodes across the grid.",
  }),
  lattice: param.choice("hex", TOPOLOGIES, {
    ...onPages((page) => !reached(page, "hand")),
    help: "Square tiles or hexagons.",
  }),
  input: param.choice("random", ["random", "picked"], {
    ...withInput,
    help: "A new color after each step, or always the one you pick.",
  }),
  color: param.color("#e5604d", {
    featured: true,
    when: (values) => withInput.when(values) && values.input === "picked",
    help: "The input that you pick.",
  }),
  another: param.trigger({
    featured: true,
    when: (values) => withInput.when(values) && values.input === "random",
    label: "another color",
    help: "Takes a new random input.",
  }),
  red: param.boolean(true, { ...withTool("steps"), help: "Whether the map sees and learns red." }),
  green: param.boolean(true, { ...withTool("steps"), help: "Whether the map sees and learns green." }),
  blue: param.boolean(true, { ...withTool("steps"), help: "Whether the map sees and learns blue." }),
  range: param.number(3.3, {
    ...withTool("range"),
    min: 0.5,
    max: 12,
    help: "How many nodes from the BMU the pull ends.",
  }),
  rate: param.number(0.8, {
    ...withTool("rate", "steps"),
    min: 0,
    max: 1,
    label: "learning rate",
    help: "The share of the way that the BMU moves toward the input.",
  }),
  step: param.trigger({ ...withTool("apply", "steps"), label: "one step", help: "Applies the update once." }),
  ten: param.trigger({ ...withTool("steps"), label: "ten steps", help: "Applies the update ten times." }),
  run: param.boolean(false, { ...withTool("steps"), label: "keep going", help: "Steps until you stop it." }),
  reset: param.trigger({
    ...withTool("reset", "apply", "solve", "net"),
    help: "Goes back to the same starting weights.",
  }),
  renew: param.trigger({
    ...withTool("reset", "solve"),
    label: "new weights",
    help: "Starts from new random weights.",
  }),
  solve: param.trigger({
    ...withTool("solve"),
    label: "let a map try",
    help: "Orders the tiles with a self-organizing map.",
  }),
  shape: param.choice("ring", SHAPES, { ...withTool("shapes"), help: "The cloud of points." }),
  net: param.int(18, { ...withTool("net"), min: 3, max: 40, help: "Nodes across the net." }),
  theme: param.choice("paper", ["paper", "night"], { help: "A light page or a dark one." }),
  layout: layoutParam,
  cursor: param.int(-1, {
    ...byPointer,
    min: -1,
    max: 2 * MAX_SIZE * MAX_SIZE,
    help: "The tile that the arrow keys are on.",
  }),
  downX: param.number(0, {
    ...byPointer,
    min: 0,
    max: 1600,
    help: "Where the pointer last went down, across.",
  }),
  downY: param.number(0, {
    ...byPointer,
    min: 0,
    max: 900,
    help: "Where the pointer last went down, from the top.",
  }),
  dragX: param.number(0, { ...byPointer, min: 0, max: 1600, help: "Where it was last dragged to, across." }),
  dragY: param.number(0, {
    ...byPointer,
    min: 0,
    max: 900,
    help: "Where it was last dragged to, from the top.",
  }),
  pressed: param.trigger({ ...byPointer, help: "The pointer has just gone down." }),
  dragged: param.trigger({ ...byPointer, help: "The pointer has just been dragged." }),
};

export type LessonParams = ValuesOf<typeof params>;
export type LessonContext = StepContext<typeof params>;
