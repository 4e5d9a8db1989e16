import type { Values } from "../../sketch/params/param.ts";
import type { Command } from "../link.ts";
import type { Player } from "../player/player.ts";
import { moveEye } from "./move-eye.ts";
import { panFractal } from "./pan.ts";

const round = (place: number): number => Number(place.toFixed(4));

/** The settings that a press, a pan or a key on the picture stands for, if any. */
export function pointerSettings(
  player: Player,
  command: Extract<Command, { type: "press" | "pan" | "key" }>,
): Values | void {
  const { sketch, state, values, source, heat, time } = player.composition.moment();
  if (command.type === "key") {
    // What the keys choose would not show while the pointer rests on something else.
    player.hover(undefined);
    return sketch.key?.(player.run.values, command.step);
  }
  if (command.type === "pan") {
    if (command.moves === "eye") return player.view && moveEye(player.view, player.composition.look, command);
    const [from, to] = [player.pointAt(command.from), player.pointAt(command.to)];
    return from && to && panFractal(player.run.values, source.bounds, from, to, command.zoom);
  }
  const pointer = player.pointAt(command.at);
  if (!pointer) return;
  player.hover(command.at);
  const context = { params: values, source, heat, time, pointer, dragging: command.dragging };
  if (sketch.press) return sketch.press(state, { ...context, stage: player.view!.stage });
  if ("brush.down" in values && !sketch.input)
    return { "brush.down": true, "brush.x": round(pointer.x), "brush.y": round(pointer.y) };
}
