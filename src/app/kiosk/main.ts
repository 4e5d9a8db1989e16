import { sketches } from "../../../sketches/index.ts";
import { createKiosk } from "./kiosk.ts";

void createKiosk(document.querySelector<HTMLElement>(".picture")!, sketches).then(async (conductor) => {
  // For the console, and for a page that embeds this one.
  Object.assign(globalThis, { somscape: conductor });
  // `somscape show` gives its own window a key. Without one, the page needs only its own folder.
  const key = new URLSearchParams(location.search).get("supervisor");
  if (key) (await import("./supervised.ts")).supervise(conductor, key);
  else conductor.start();
});
