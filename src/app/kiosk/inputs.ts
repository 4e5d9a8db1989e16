import { listenToInputs } from "../../control/inputs/listen.ts";
import { fixedRig } from "../../control/inputs/rig.ts";
import { joinBus } from "../../control/inputs/bus.ts";
import type { Inputs } from "../../engine/playlist/lineup.ts";
import type { FromPage } from "../../engine/playlist/protocol.ts";
import { Host } from "../player/host.ts";
import type { Player } from "../player/player.ts";
import type { Shelf } from "../player/shelf.ts";

/** Lets a show's devices play it. Nobody is there to read a message, so each becomes news. */
export function listen(inputs: Inputs, player: Player, shelf: Shelf, tell: (news: FromPage) => void): void {
  const host = new Host(player, shelf);
  host.listen((report) => report.type === "problem" && tell({ type: "trouble", cause: report.text }));
  joinBus((note) => {
    if (note.type === "problem") tell({ type: "trouble", cause: note.text });
    if (note.type === "status") tell({ type: "inputs", inputs: note.status });
  });
  listenToInputs(host, shelf.sketches, undefined, fixedRig({ ...inputs, midi: "mappings" in inputs }));
}
