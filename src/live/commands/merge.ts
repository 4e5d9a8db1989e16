import { changesSource } from "../../media/source-preparer.ts";
import type { Command } from "../link.ts";

/**
 * One command that does what two in a row would, if they are parts of one drag on the source. The source is then made
 * only for where the drag has got to.
 */
export function mergeCommands(first: Command, second: Command): Command | undefined {
  if (first.type === "pan" && second.type === "pan") {
    if (first.moves === "eye" || second.moves === "eye" || first.gesture !== second.gesture) return undefined;
    const along = (axis: "x" | "y"): number =>
      second.to[axis] + (first.to[axis] - second.from[axis]) * second.zoom;
    return { ...first, to: { x: along("x"), y: along("y") }, zoom: first.zoom * second.zoom };
  }
  if (first.type !== "set" || second.type !== "set" || first.media || second.media) return undefined;
  const isOneStep = first.live
    ? second.live
    : !second.live && first.gesture !== undefined && first.gesture === second.gesture;
  const values = { ...first.values, ...second.values };
  const isSetting = (key: string): boolean =>
    key.includes(".") && changesSource(key) && typeof values[key] === "number";
  return isOneStep && Object.keys(values).every(isSetting) ? { ...second, values } : undefined;
}
