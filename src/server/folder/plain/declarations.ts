import type { ControlCall, PlainDeclarations, PlainProgram } from "../../../sketch/plain/program.ts";
import { faultAt, literalOf, nameGivenBy, nameOf, type Node, type Parsed, placeAt } from "./syntax.ts";

const WIDGET = /^create(Slider|Checkbox|ColorPicker|Input|Button)$/;

/** Whether a call runs only as the sketch starts: outside any function, or in `setup` itself. */
function runsOnce(ancestors: readonly Node[]): boolean {
  const at = ancestors.findLastIndex(({ type }) => /Function|PropertyDefinition/.test(type));
  const inside = ancestors[at];
  const name = inside?.type === "FunctionDeclaration" ? nameOf(inside.id) : nameGivenBy(ancestors[at - 1]);
  return at < 0 || name === "setup" || name === "preload";
}

const isOnSomscape = (node: Node): boolean =>
  node.type === "MemberExpression" && nameOf(node.object) === "somscape";

/** What a sketch's code mentions. */
export function usesOf(files: readonly Parsed[]): PlainProgram["uses"] {
  const nodes = files.flatMap((file) => file.nodes.map(([node]) => node));
  const names = nodes.flatMap((node) => (node.type === "Identifier" ? node.name : []));
  const mentions = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  return {
    source:
      files.some(({ code }) => code.includes("somscape")) &&
      mentions(/^(sample|colorAt|heightAt|picture|heat)$/),
    pointer: mentions(/^(p?mouse[A-Z]\w*|p?winMouse[XY]|moved[XY]|touches|doubleClicked|orbitControl)$/),
    keys: mentions(/^key(Pressed|Released|Typed|IsDown|IsPressed|Code)$/),
    window: mentions(/^(window|inner|display)(Width|Height)$/),
    density: nodes.some(
      (node) =>
        node.type === "CallExpression" && nameOf(node.callee) === "pixelDensity" && !node.arguments[0],
    ),
  };
}

/** Reads a plain sketch's title and controls from its text, without running it. */
export function readDeclarations(title: string, files: readonly Parsed[]): PlainDeclarations {
  const controls: ControlCall[] = [];
  let piece: Partial<PlainDeclarations> = {};
  for (const file of files) {
    for (const [node, ancestors] of file.nodes) {
      if (node.type !== "CallExpression") continue;
      const call = nameOf(node.callee) ?? "";
      const isOurs = isOnSomscape(node.callee) && (call === "piece" || call === "control");
      if (!isOurs && !WIDGET.test(call)) continue;
      const given = node.arguments.map(literalOf);
      if (given.includes(undefined)) {
        // With a key alone, it reads a control that is made elsewhere.
        if (!isOurs || (call === "control" && given.length === 1)) continue;
        throw faultAt(
          file,
          node.start,
          `somscape.${call} is read before the sketch runs, so write its values out in full.`,
        );
      }
      const [place, name] = [placeAt(file, node.start), nameGivenBy(ancestors.at(-1))];
      if (call === "piece") piece = given[0] as PlainDeclarations;
      else controls.push({ call, given, place, name, once: runsOnce(ancestors) });
    }
  }
  const { about, defaults, presets } = piece;
  return { title: piece.title ?? title, about, defaults, presets, controls };
}
