import { messageOf } from "../../math/message.ts";
import { catalog } from "../../media/catalog.ts";
import { MediaLoader } from "../../media/media-loader.ts";
import { Screen } from "../../render/screen.ts";
import { Surface } from "../../render/surface.ts";
import { defaultsOf } from "../../sketch/params/param.ts";
import { keepAwake } from "../output/awake.ts";
import { outputParams } from "../output/params.ts";
import { fillOnClick, project, windowSize } from "../output/projection.ts";
import { Player } from "../player/player.ts";
import { sliceAt, type ViewAddress } from "./address.ts";
import { connectView } from "./connection.ts";
import { Follower } from "./follower.ts";
import { ServerClock } from "./server-clock.ts";
import { ViewFiles } from "./view-files.ts";

/** In milliseconds: how long the last frame stays up with no word from the player, and the wait after an error. */
const [HOLD_MS, RETRY_MS] = [5000, 1000];
const DEFAULTS = defaultsOf(outputParams);

/** Shows in `picture` whatever this page's server is playing. `say` shows why it has had nothing to show yet. */
export async function startView(
  picture: HTMLElement,
  address: ViewAddress,
  say: (text: string) => void,
): Promise<Follower> {
  const surface = await Surface.create({ width: 1, height: 1 });
  const loader = new MediaLoader(catalog.sketches);
  const clock = new ServerClock();
  let settings = DEFAULTS;
  let heardAt = -Infinity;
  let cover = { dark: false, alone: false };
  let update = (): void => {};

  const follower = new Follower({
    loader,
    files: new ViewFiles(loader, catalog.sketches),
    dueAt: (time) => clock.at(time) - 1000 * Number(settings.delay),
    mount(composition) {
      const screen = new Screen();
      picture.append(screen.canvas);
      const player = new Player(composition, surface, screen);
      player.onFrame = () => {
        say("");
        player.onFrame = undefined;
      };
      update = project(picture, player, () => {
        const slice = sliceAt(address, settings);
        // Only a slice is for a projector, with its flips, its black level and its pin.
        const values = {
          ...(slice ? settings : DEFAULTS),
          limiter: settings.limiter,
          testCard: settings.testCard && !cover.alone,
        };
        return { values, size: windowSize(), slice, transparent: address.transparent, dark: cover.dark };
      });
      return player;
    },
    onLost(error) {
      startOver(error ? RETRY_MS : 0);
      if (!error) return;
      console.error(error);
      if (!follower.player?.view) say(`This view cannot show the piece. ${messageOf(error)}`);
    },
  });
  const startOver = connectView(clock, (received) => {
    if (received.settings) {
      settings = received.settings;
      update();
    }
    follower.receive(received);
    if (follower.isFollowing) heardAt = performance.now();
  });

  function frame(time: number): void {
    requestAnimationFrame(frame);
    // With no word from the player, there may be a blackout that this view has not heard of.
    const alone = time - heardAt > HOLD_MS;
    const dark = follower.frame(time) || alone;
    if (dark === cover.dark && alone === cover.alone) return;
    cover = { dark, alone };
    update();
  }
  requestAnimationFrame(frame);
  fillOnClick();
  if (isSecureContext) keepAwake();
  return follower;
}
