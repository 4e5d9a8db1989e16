import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { rangeOf } from "../../src/server/folder/list.ts";
import { sharedParams } from "../../src/sketch/params/settings.ts";

const FILE = "docs/pieces.md";
const cell = (text) => String(text).replaceAll(" | ", ", ").replaceAll("|", "\\|").replaceAll("\n", " ");
const code = (text) => (text === "" ? "" : `\`${cell(text)}\``);

/** The pieces that have more to read than their parameters. */
const MORE = {
  lesson:
    "Each page has its controls in the picture too, so it plays with the panel hidden. Link to one with `?piece=lesson&page=range`. Left and right turn the page, and up and down walk through the nodes. In the puzzle and the cloud, Enter starts a cursor that the arrows move, and then clicks; a step off the edge puts it away.",
  sift: "Each pixel has one place in the picture and one in the palette, which [`arrange`](library.md#one-row-to-a-node) finds, so none is made or lost. Light falls on a pixel only while it is in the air. Heat blows the pixels about.",
  wall: "Give it [a folder of pictures](sources.md#folders). From any other source it cuts details. It sorts by one quality after another, and between sorts gathers into a mosaic. Reheat moves on to the next, and Scatter makes a heap again.",
  table: "[Tables](tables.md) explains the views and the files that it reads.",
};
const KINDS = { boolean: "true or false", trigger: "a press" };

/** Says so if a parameter belongs to only one of a piece's two forms. */
function formOf({ when }, params) {
  if (!params.fine || !when) return "";
  const defaults = Object.fromEntries(Object.entries(params).map(([key, each]) => [key, each.default]));
  const [coarse, fine] = [false, true].map((form) => when({ ...defaults, fine: form }));
  return coarse === fine ? "" : fine ? "Fine form only." : "Not in the fine form.";
}

function table(params) {
  const rows = Object.entries(params).map(([key, declared]) => {
    const { kind, label = "", help, restart } = declared;
    const renamed = label !== "" && label.toLowerCase() !== key.split(".").at(-1);
    const notes = [
      help,
      restart && "Restarts the piece.",
      formOf(declared, params),
      renamed && `On the panel it is **${label[0].toUpperCase()}${label.slice(1)}**.`,
    ];
    const does = notes.filter(Boolean).join(" ");
    return `| ${code(key)} | ${kind === "trigger" ? "" : code(declared.default)} | ${cell(KINDS[kind] ?? rangeOf(declared))} | ${cell(does)} |`;
  });
  return ["| Key | Default | Takes | Does |", "| - | - | - | - |", ...rows].join("\n");
}

function section([id, { about, presets, params, defaults = {} }]) {
  const named = (fine) => Object.keys(presets).filter((name) => Boolean(presets[name].fine) === fine);
  const listed = (words, items) => (items.length > 0 ? `- ${words}: ${items.map(code).join(", ")}\n` : "");
  const shared = Object.entries(defaults).map(([key, value]) => `${key}=${value}`);
  return [
    `## ${id}`,
    `![${id}](../media/gallery/${id}.jpg)`,
    `${about} ${MORE[id] ?? ""}`,
    listed("Presets", named(false)) +
      listed("Presets of its [fine form](fine-forms.md)", named(true)) +
      listed("Its own defaults for shared parameters", shared),
    table(params),
  ].join("\n\n");
}

test("the reference of the pieces matches their declarations", async () => {
  const text = [
    "<!-- Written from the declarations by: npx vitest run reference -u -->",
    "# Pieces",
    "Press P in the studio to choose a piece, and 1 to 9 to try its presets, of which the first is its defaults. [How a piece works](studio.md#how-a-piece-works) explains the words used here, such as node, radius and cold.",
    [...sketches.keys()].map((id) => `[${id}](#${id})`).join(" · "),
    "Each piece has parameters of its own, and [shared ones](#shared-parameters) for its source, heat and frame. Set one with its control on the panel, or by its key in the address (`?piece=weave&preset=silk&fold=0.5`) or on the command line (`--preset silk --set fold=0.5`).",
    ...[...sketches].map(section),
    "## Shared parameters",
    "On the panel, a key such as `sample.floor` is **Floor**, under **All controls → Sample**. [Sources](sources.md) explains the pictures, fractals, text and sampling.",
    table(sharedParams),
  ].join("\n\n");
  await expect(await format(text, { ...(await resolveConfig(FILE)), filepath: FILE })).toMatchFileSnapshot(
    `../../${FILE}`,
  );
});
