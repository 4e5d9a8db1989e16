import { layoutParam, METRICS, param, TOPOLOGIES, type StepContext, type ValuesOf } from "somscape";

export const VIEWS = ["colors", "u-matrix", "planes", "hits", "labels"] as const;
const training = { restart: true, featured: true };
const reading = { restart: true, belongsTo: "data" };

export const params = {
  data: param.media("wines", {
    ...training,
    accepts: "table",
    options: ["wines", "irises", "colors"],
    label: "table",
    help: "Rows of numbers: a sample, a CSV or XLSX file, or rows that you paste.",
  }),
  view: param.choice("labels", VIEWS, { featured: true, help: "What the tiles show." }),
  width: param.int(14, { ...training, min: 1, max: 48, help: "Nodes across the map." }),
  height: param.int(11, { ...training, min: 1, max: 48, help: "Nodes down the map." }),
  epochs: param.int(60, {
    ...training,
    min: 1,
    max: 1000,
    scale: "log",
    help: "How many times the map sees every row.",
  }),
  rate: param.number(0.4, {
    ...training,
    min: 0.01,
    max: 1,
    scale: "log",
    help: "How far a row pulls its best node at first. It falls to a tenth.",
  }),
  radius: param.number(5, {
    ...training,
    min: 0,
    max: 24,
    help: "How many nodes away the pull reaches at first, at most half the grid.",
  }),
  metric: param.choice("euclidean", METRICS, {
    ...training,
    help: "How a row is compared with a node: by distance, by direction (cosine), or by shared pattern (informational).",
  }),
  row: param.text("", {
    featured: true,
    belongsTo: "data",
    label: "new row",
    help: "Type a row, with commas between its numbers and ? for any you do not know, and see where it lands.",
  }),
  again: param.trigger({ featured: true, label: "train again", help: "Trains from new random weights." }),
  topology: param.choice("hex", TOPOLOGIES, { restart: true, help: "Square tiles or hexagons." }),
  label: param.text("", {
    ...reading,
    label: "label column",
    help: "The name or number of a column to use as labels, even if it holds numbers.",
  }),
  ignore: param.text("", {
    ...reading,
    label: "leave out",
    help: "The names or numbers of columns to leave out, with commas between them.",
  }),
  learnIds: param.boolean(false, {
    ...reading,
    label: "learn IDs",
    help: "Trains on columns that only number or identify the rows, too.",
  }),
  header: param.text("", {
    ...reading,
    label: "header line",
    help: 'The number of the line that names the columns, or "none". Empty finds it.',
  }),
  separator: param.choice("auto", ["auto", "comma", "semicolon", "tab", "space"], {
    ...reading,
    help: "What stands between the cells.",
  }),
  decimal: param.choice("auto", ["auto", "point", "comma"], { ...reading, help: "The decimal mark." }),
  encoding: param.text("", { ...reading, help: "The file's encoding, such as windows-1252, if not UTF-8." }),
  layout: layoutParam,
  seconds: param.number(10, {
    min: 0.5,
    max: 120,
    scale: "log",
    help: "How long the training takes to watch. A large table takes longer.",
  }),
  dots: param.boolean(true, {
    help: "Shows each row as a dot on its node.",
    when: ({ view }) => view === "labels" || view === "u-matrix",
  }),
  firstColumn: param.int(1, {
    belongsTo: "data",
    min: 1,
    max: 256,
    help: "In a wide table, the first column to show.",
  }),
  node: param.int(-1, {
    min: -1,
    max: 48 * 48 - 1,
    help: "The node to describe, which a click or an arrow key sets. At -1 it is the busiest.",
  }),
};

export type TableParams = ValuesOf<typeof params>;
export type TableContext = StepContext<typeof params>;
