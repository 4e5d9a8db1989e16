import { messageOf } from "../../math/message.ts";
import { openCatalog } from "../../media/catalog.ts";
import type { PlaylistPlayer } from "./playlist-player.ts";
import { createKiosk } from "./kiosk.ts";

// `somscape show` gives its own window a key. Without one, the page needs only its own folder.
const key = new URLSearchParams(location.search).get("supervisor");
const notice = document.querySelector("p")!;
let timer: ReturnType<typeof setTimeout> | undefined;

/** A site's visitor is told why there is no picture, until there is one. Under `show`, errors stay off the screen. */
function explain(cause: string, playlist?: PlaylistPlayer): void {
  console.error(cause);
  const show = (): void => {
    notice.textContent = playlist?.count.frames ? "" : `This piece cannot play here. ${cause}`;
    if (playlist && notice.textContent) timer = setTimeout(show, 200);
  };
  clearTimeout(timer);
  if (!key) show();
}

async function start(): Promise<void> {
  const playlist = await createKiosk(
    document.querySelector<HTMLElement>(".picture")!,
    await openCatalog(),
    Boolean(key),
  );
  // For the console, and for a page that embeds this one.
  Object.assign(globalThis, { somscape: playlist });
  if (key) return (await import("./supervised.ts")).supervise(playlist, key);
  playlist.onMessage = (message) => {
    if (message.type === "failed") explain(message.cause, playlist);
    if (message.type === "trouble") console.error(message.cause);
  };
  playlist.start();
}

start().catch((error: unknown) => explain(messageOf(error)));
