import { test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { globalParams } from "../../src/composition/globals.ts";
import { rangeOf } from "../../src/server/folder/list.ts";
import { sharedParams } from "../../src/sketch/params/settings.ts";
import { expectGenerated, table } from "./generated.js";

const cell = (text) => String(text).replaceAll(" | ", ", ").replaceAll("\n", " ");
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

function paramTable(params) {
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
    const shown = kind === "trigger" ? "" : code(declared.default);
    return [code(key), shown, cell(KINDS[kind] ?? rangeOf(declared)), cell(does)];
  });
  return table(["Key", "Default", "Takes", "Does"], rows);
}

function section([id, { about, presets, params, defaults = {}, grounds = {} }]) {
  const named = (fine) => Object.keys(presets).filter((name) => Boolean(presets[name].fine) === fine);
  const listed = (words, items) => (items.length > 0 ? `- ${words}: ${items.map(code).join(", ")}\n` : "");
  const settings = (values) => Object.entries(values).map(([key, value]) => `${key}=${value}`);
  const suited = Object.entries(grounds).map(([kind, values]) =>
    listed(`For a ${kind} picture`, settings(values)),
  );
  return [
    `## ${id}`,
    `![${id}](../media/gallery/${id}.jpg)`,
    `${about} ${MORE[id] ?? ""}`,
    listed("Presets", named(false)) +
      listed("Presets of its [fine form](composing.md#fine-forms)", named(true)) +
      listed("Its own defaults for shared parameters", settings(defaults)) +
      suited.join(""),
    paramTable(params),
  ].join("\n\n");
}

/** The keys for LFOs and the like, without the copies that only count up, or the sound's own measurements. */
const ANIMATION = /^(tempo|cue\.wait|timeline\.|lfo\.1\.|sound\.[1-3]\.)/;

test("the reference of the pieces matches their declarations", async () => {
  const animation = Object.entries(globalParams).filter(([key]) => ANIMATION.test(key));
  await expectGenerated("docs/pieces.md", [
    [...sketches.keys()].map((id) => `[${id}](#${id})`).join(" · "),
    ...[...sketches].map(section),
    "## Shared parameters",
    "On the panel, a key such as `sample.floor` is **Floor**, under **All controls → Sample**.",
    paramTable(sharedParams),
    "## LFOs, sound and the timeline",
    "The other LFOs are like `lfo.1`, and the other sound routes like `sound.3`.",
    paramTable(Object.fromEntries(animation)),
  ]);
});
