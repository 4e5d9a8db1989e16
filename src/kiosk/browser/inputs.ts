import { listenToInputs } from "../../inputs/listen.ts";
import { fixedInputSettings } from "../../inputs/settings.ts";
import { joinBus } from "../../inputs/bus.ts";
import type { ShowInputs } from "../lineup.ts";
import type { FromPage } from "../protocol.ts";
import { CommandHandler } from "../../live/commands/command-handler.ts";
import type { Player } from "../../live/player/player.ts";
import type { MediaLoader } from "../../media/media-loader.ts";

/** Lets a show's devices play it. Nobody is there to read a message, so each goes to the log. */
export function listen(
  inputs: ShowInputs,
  player: Player,
  loader: MediaLoader,
  tell: (message: FromPage) => void,
): void {
  const handler = new CommandHandler(player, loader);
  handler.listen((report) => report.type === "problem" && tell({ type: "trouble", cause: report.text }));
  joinBus((note) => {
    if (note.type === "problem") tell({ type: "trouble", cause: note.text });
    if (note.type === "status") tell({ type: "inputs", inputs: note.status });
  });
  listenToInputs(
    handler,
    loader.sketches,
    undefined,
    fixedInputSettings({ ...inputs, midi: "mappings" in inputs }),
  );
}
