// What the generated parts of the manual share: `npx vitest run --project node test/docs -u` writes them.
import { readFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { parseSync } from "vite";
import { expect } from "vitest";

const MARK = "<!-- The rest is written from the code by: npx vitest run --project node test/docs -u -->";

/** Checks that a page ends in these blocks, after whatever is written by hand above its mark. */
export async function expectGenerated(page, blocks) {
  const [written] = readFileSync(page, "utf8").split(MARK);
  const options = { ...(await resolveConfig(page)), filepath: page };
  await expect(await format([written, MARK, ...blocks].join("\n\n"), options)).toMatchFileSnapshot(
    `../../${page}`,
  );
}

/** A Markdown table. */
export const table = (head, rows) =>
  [head, head.map(() => "-"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");

function argument(node) {
  if (node.type === "AssignmentPattern") return `${argument(node.left)}?`;
  if (node.type === "RestElement") return `...${argument(node.argument)}`;
  if (node.type === "ObjectPattern")
    return `{ ${node.properties.map((each) => each.key?.name ?? argument(each)).join(", ")} }`;
  if (node.type === "ArrayPattern") return `[${node.elements.map(argument).join(", ")}]`;
  return node.name + (node.optional ? "?" : "");
}

/** A name as it is used: with its arguments, if it is a function's. */
function usage(name, node) {
  const { params } = node.init ?? node.value ?? node;
  const given = params?.map(argument).filter((each) => each !== "this");
  return given ? `${name}(${given.join(", ")})` : name;
}

/** A file's exports, each with its comment and its public members, and what it passes on from other files. */
export function declarationsIn(file) {
  const source = readFileSync(file, "utf8");
  const { program, comments } = parseSync(file, source);
  const about = ({ start }) =>
    comments
      .find(({ value, end }) => value.startsWith("*") && end <= start && !source.slice(end, start).trim())
      ?.value.slice(1)
      .replaceAll(/\s*\n\s*\*?\s*/g, " ")
      .trim() ?? "";
  const member = (node) => {
    const type = (node.typeAnnotation ?? node.returnType)?.typeAnnotation;
    return {
      usage: (node.static ? "static " : "") + usage(node.key.name, node),
      about: about(node) || (type ? `\`${source.slice(type.start, type.end)}\`` : ""),
    };
  };
  const exported = program.body.filter(({ type }) => type.startsWith("Export"));
  const own = exported
    .filter(({ declaration }) => declaration)
    .map((statement) => {
      const node = statement.declaration.declarations?.[0] ?? statement.declaration;
      const body = /Interface|Class/.test(node.type) ? node.body.body : (node.init?.properties ?? []);
      const members = body.filter(({ key, kind }) => key?.type === "Identifier" && kind !== "constructor");
      const { name } = node.id;
      return { name, file, usage: usage(name, node), about: about(statement), members: members.map(member) };
    });
  const passedOn = exported
    .filter((statement) => statement.source)
    .map(({ source, specifiers }) => ({
      from: source.value,
      names: specifiers?.map(({ local }) => local.name),
    }));
  return { own, passedOn };
}

/** The comments and the tables of members of some types, classes or objects in a file. */
export function describeTypes(file, ...names) {
  const { own } = declarationsIn(file);
  return names.flatMap((name) => {
    const { about, members } = own.find((each) => each.name === name);
    const rows = members.map(({ usage, about }) => [`\`${usage}\``, about]);
    return [about ? `**\`${name}\`**: ${about}` : `**\`${name}\`**`, table(["Member", "Is"], rows)];
  });
}
