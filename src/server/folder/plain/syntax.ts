import { type ESTree, parseSync } from "rolldown/utils";

export type Node = ESTree.Node;

/** One file of a sketch, parsed. */
export interface Parsed {
  readonly file: string;
  readonly code: string;
  readonly program: ESTree.Program;
  /** Every node, parents first, each with its ancestors from the outermost in. */
  readonly nodes: readonly (readonly [node: Node, ancestors: readonly Node[]])[];
}

type Text = Pick<Parsed, "file" | "code">;

/** The file and line of an offset. */
export const placeAt = ({ file, code }: Text, at: number): string =>
  `${file}:${code.slice(0, at).split("\n").length}`;

/** An error at an offset in a file. */
export const faultAt = (text: Text, at: number, cause: string): Error =>
  new Error(`${placeAt(text, at)}: ${cause}`);

function walk(value: unknown, ancestors: readonly Node[], found: [Node, readonly Node[]][]): void {
  if (typeof value !== "object" || value === null) return;
  const isNode = "type" in value;
  if (isNode) found.push([value as Node, ancestors]);
  const inside = isNode ? [...ancestors, value as Node] : ancestors;
  for (const part of Object.values(value)) walk(part, inside, found);
}

/** Parses a script or a module, and throws its first mistake with the line. */
export function parseFile(file: string, code: string): Parsed {
  const lang = /\.m?ts$/i.test(file) ? "ts" : "js";
  const { program, errors } = parseSync(file, code, {
    lang,
    sourceType: "unambiguous",
    preserveParens: false,
  });
  if (errors.length > 0) throw faultAt({ file, code }, errors[0].labels[0]?.start ?? 0, errors[0].message);
  const nodes: [Node, readonly Node[]][] = [];
  walk(program, [], nodes);
  return { file, code, program, nodes };
}

/** The name that a variable, a property or a member such as `p.draw` ends in. */
export function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === "Identifier") return node.name;
  if (node?.type === "Literal") return String(node.value);
  return node?.type === "MemberExpression" && !node.computed ? nameOf(node.property) : undefined;
}

/** The name that a node is given by its parent: a variable's, a property's or a member's. */
export function nameGivenBy(parent: Node | undefined): string | undefined {
  if (parent?.type === "VariableDeclarator") return nameOf(parent.id);
  if (parent?.type === "AssignmentExpression") return nameOf(parent.left);
  return parent?.type === "Property" ? nameOf(parent.key) : undefined;
}

/** The value of an expression that is written out in full. Any other gives `undefined`. */
export function literalOf(node: Node | null): unknown {
  const whole = (parts: unknown[]): boolean => !parts.includes(undefined);
  switch (node?.type) {
    case "Literal":
      return node.value;
    case "TemplateLiteral":
      return node.expressions.length === 0 ? node.quasis[0].value.cooked : undefined;
    case "UnaryExpression": {
      const value = literalOf(node.argument);
      return node.operator === "-" && typeof value === "number" ? -value : undefined;
    }
    case "ArrayExpression": {
      const items = node.elements.map(literalOf);
      return whole(items) ? items : undefined;
    }
    case "ObjectExpression": {
      const entries = node.properties.map((part) =>
        part.type === "Property" && !part.computed ? [nameOf(part.key), literalOf(part.value)] : [undefined],
      );
      return entries.every(whole) ? Object.fromEntries(entries) : undefined;
    }
  }
  return undefined;
}

/** Whether a file is an ordinary p5 sketch: it has a `setup`, a `draw` or a `new p5`, and no default export. */
export function isPlain({ program, nodes }: Parsed): boolean {
  const isDefault = (node: Node): boolean =>
    node.type === "ExportDefaultDeclaration" ||
    (node.type === "ExportSpecifier" && nameOf(node.exported) === "default");
  const startsP5 = (node: Node): boolean =>
    node.type === "NewExpression"
      ? /^p5$/i.test(nameOf(node.callee) ?? "")
      : /^(setup|draw)$/.test(
          (node.type === "FunctionDeclaration" ? nameOf(node.id) : nameGivenBy(node)) ?? "",
        ) && node.type !== "Property";
  return (
    program.body.length > 0 &&
    !nodes.some(([node]) => isDefault(node)) &&
    nodes.some(([node]) => startsP5(node))
  );
}
