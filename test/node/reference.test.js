import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { rangeOf } from "../../src/cli/list.ts";
import { sharedParams } from "../../src/engine/settings.ts";

const FILE = "docs/pieces.md";
const cell = (text) => String(text).replaceAll(" | ", ", ").replaceAll("|", "\\|").replaceAll("\n", " ");
const code = (text) => (text === "" ? "" : `\`${cell(text)}\``);

function table(params) {
  const rows = Object.entries(params).map(([key, declared]) => {
    const help = `${declared.help ?? ""}${declared.restart ? " Restarts the piece." : ""}`;
    return `| ${code(key)} | ${declared.kind === "trigger" ? "" : code(declared.default)} | ${cell(rangeOf(declared))} | ${cell(help)} |`;
  });
  return ["| Key | Default | Takes | Does |", "| - | - | - | - |", ...rows].join("\n");
}

function section([id, { about, presets, params, defaults = {} }]) {
  const shared = Object.entries(defaults).map(([key, value]) => code(`${key}=${value}`));
  return [
    `## ${id}`,
    `![${id}](../media/gallery/${id}.jpg)`,
    about,
    `Presets: ${Object.keys(presets).map(code).join(", ")}.${shared.length > 0 ? ` It starts with ${shared.join(", ")}.` : ""}`,
    table(params),
  ].join("\n\n");
}

test("the reference of the pieces matches their declarations", async () => {
  const text = [
    "<!-- Written from the declarations by: npx vitest run reference -u -->",
    "# Pieces",
    "Every key works on the studio's panel, in its URL (`?piece=weave&preset=silk&fold=0.5`) and on the command line (`--preset silk --set fold=0.5`). The first preset of a piece is its defaults.",
    ...[...sketches].map(section),
    "## Shared parameters",
    table(sharedParams),
  ].join("\n\n");
  await expect(await format(text, { ...(await resolveConfig(FILE)), filepath: FILE })).toMatchFileSnapshot(
    `../../${FILE}`,
  );
});
