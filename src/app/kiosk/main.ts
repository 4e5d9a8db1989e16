import { openCatalog } from "../catalog/catalog.ts";
import { createKiosk } from "./kiosk.ts";

void openCatalog().then(async (sketches) => {
  const conductor = await createKiosk(document.querySelector<HTMLElement>(".picture")!, sketches);
  // For the console, and for a page that embeds this one.
  Object.assign(globalThis, { somscape: conductor });
  // `somscape show` gives its own window a key. Without one, the page needs only its own folder.
  const key = new URLSearchParams(location.search).get("supervisor");
  if (key) (await import("./supervised.ts")).supervise(conductor, key);
  else conductor.start();
});
