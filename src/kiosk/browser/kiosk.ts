import { readSize } from "../../render/shot.ts";
import { defaultsOf } from "../../sketch/params/param.ts";
import { type Lineup, LINEUP_FILE, LINEUP_VERSION } from "../lineup.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { outputParams, windowParams } from "../../live/output/params.ts";
import { Screen } from "../../render/screen.ts";
import { Surface } from "../../render/surface.ts";
import { project, windowSize } from "../../live/output/projection.ts";
import { listenToInput } from "../../live/sketch-input.ts";
import { Player } from "../../live/player/player.ts";
import { MediaLoader } from "../../media/media-loader.ts";
import { PlaylistPlayer } from "./playlist-player.ts";
import { fetchFile } from "./open-entry.ts";

async function fetchLineup(): Promise<Lineup> {
  const lineup = JSON.parse(await (await fetchFile(LINEUP_FILE, LINEUP_FILE)).text()) as Lineup;
  if (lineup.version !== LINEUP_VERSION)
    throw new Error(`${LINEUP_FILE} was made by another version of somscape. Build the site again.`);
  return lineup;
}

/** Makes the bare player in `picture`, from the lineup beside the page. It plays once it is started. `isServed` says that `somscape show` serves it, and so may have views. */
export async function createKiosk(
  picture: HTMLElement,
  sketches: Sketches,
  isServed: boolean,
): Promise<PlaylistPlayer> {
  const [lineup, surface] = await Promise.all([fetchLineup(), Surface.create({ width: 1, height: 1 })]);
  document.title = lineup.title;
  const values = { ...defaultsOf(outputParams), ...lineup.screen };
  const fitted = Object.keys(lineup.screen).some((key) => key in windowParams || key === "corners");
  picture.classList.toggle("filling", !fitted);
  const { inputs } = lineup;
  // A site that is served without HTTPS gets no devices, and plays on without them.
  const devices = inputs && isSecureContext ? await import("./inputs.ts") : undefined;
  const loader = new MediaLoader(sketches);
  const playlist: PlaylistPlayer = new PlaylistPlayer(lineup, loader, (show) => {
    const screen = new Screen();
    picture.append(screen.canvas);
    const player = new Player(show, surface, screen);
    listenToInput(picture, { sketch: () => player.run.sketch, send: (input) => player.input(input) });
    const size = "size" in lineup.screen ? readSize(String(values.size)) : undefined;
    if (fitted) project(picture, player, () => ({ values, size: size ?? windowSize() }));
    if (isServed)
      void import("../../live/views/broadcast.ts").then(({ broadcast }) =>
        broadcast(player, { settings: () => values }),
      );
    devices?.listen(inputs!, player, loader, (message) => playlist.onMessage(message));
    return player;
  });
  return playlist;
}
