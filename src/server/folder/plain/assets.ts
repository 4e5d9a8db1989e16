import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { lookup } from "mrmime";
import { statOf } from "../find.ts";
import { literalOf, nameOf, type Node, type Parsed } from "./syntax.ts";

/** The files travel inside the compiled sketch, to the page, a site or another machine. */
const MAX_BYTES = 100 * 2 ** 20;
const LOADERS = /^(load[A-Z]\w*|create(Img|Video|Audio)|fetch)$/;
const ANYTHING = "\0";

/** A path as far as it is written out, with `ANYTHING` for each part that is worked out as the sketch runs. */
function patternOf(node: Node): string {
  if (node.type === "TemplateLiteral") return node.quasis.map(({ value }) => value.cooked).join(ANYTHING);
  if (node.type === "BinaryExpression" && node.operator === "+")
    return patternOf(node.left) + patternOf(node.right);
  return String(literalOf(node) ?? ANYTHING);
}

/** Every text in a sketch that could name a file, and the patterns that it gives to loaders. */
function patternsIn({ nodes }: Parsed): string[] {
  return nodes.flatMap(([node]) => {
    if (node.type === "CallExpression" && LOADERS.test(nameOf(node.callee) ?? ""))
      return node.arguments.map(patternOf).filter((pattern) => /[./]/.test(pattern));
    const text = node.type === "Literal" ? node.value : undefined;
    return typeof text === "string" && /^[^\n:]{1,200}\.\w+$/.test(text) ? [text] : [];
  });
}

/** Whether a path is a plain file inside the artist's folder, reached through no link, and not hidden. */
export function isOwnFile(root: string, path: string): boolean {
  const steps = relative(root, path).split(sep);
  return (
    !steps.some((step) => step.startsWith(".")) && !!statOf(path)?.isFile() && realpathSync(path) === path
  );
}

function matchesIn(folder: string, pattern: string, onRead: (path: string) => void): string[] {
  const [inside, name] = [posix.dirname(pattern), posix.basename(pattern)];
  if (inside.includes(ANYTHING)) return [];
  // A file that is added later changes its folder's stamp.
  onRead(join(folder, inside));
  if (!name.includes(ANYTHING)) return [pattern];
  const parts = name.split(ANYTHING).map((part) => part.replace(/[^\w\s]/g, "\\$&"));
  const names = statOf(join(folder, inside))?.isDirectory() ? readdirSync(join(folder, inside)) : [];
  return names
    .filter((each) => new RegExp(`^${parts.join(".*")}$`).test(each))
    .map((each) => `${inside}/${each}`);
}

/** A data URL for each file that a sketch names, from the first of `folders` that has it. */
export function gatherAssets(
  root: string,
  folders: readonly string[],
  files: readonly Parsed[],
  onRead: (path: string) => void,
): Record<string, string> {
  const assets = new Map<string, string>();
  let total = 0;
  for (const pattern of new Set(files.flatMap(patternsIn))) {
    for (const folder of folders) {
      for (const name of matchesIn(folder, pattern, onRead).map(posix.normalize)) {
        const path = join(folder, name);
        if (assets.has(name) || !isOwnFile(root, path)) continue;
        onRead(path);
        if ((total += statOf(path)!.size) > MAX_BYTES)
          throw new Error(`${files.at(-1)!.file}: With "${name}", its files are over ${MAX_BYTES >> 20} MB.`);
        assets.set(name, `data:${lookup(name) ?? "text/plain"};base64,${readFileSync(path, "base64")}`);
      }
    }
  }
  return Object.fromEntries(assets);
}
