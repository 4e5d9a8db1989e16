import { sketches } from "../../../sketches/index.ts";
import { createKiosk } from "./kiosk.ts";

void createKiosk(document.querySelector<HTMLElement>(".picture")!, sketches).then((conductor) => {
  // For the console, and for a page that embeds this one.
  Object.assign(globalThis, { somscape: conductor });
  conductor.start();
});
