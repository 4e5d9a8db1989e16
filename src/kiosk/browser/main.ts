import { messageOf } from "../../math/message.ts";
import { openCatalog } from "../../media/catalog.ts";
import type { Conductor } from "./conductor.ts";
import { createKiosk } from "./kiosk.ts";

// `somscape show` gives its own window a key. Without one, the page needs only its own folder.
const key = new URLSearchParams(location.search).get("supervisor");
const notice = document.querySelector("p")!;
let timer: ReturnType<typeof setTimeout> | undefined;

/** A site's visitor is told why there is no picture, until there is one. A gallery's is shown nothing. */
function explain(cause: string, conductor?: Conductor): void {
  console.error(cause);
  const show = (): void => {
    notice.textContent = conductor?.count.frames ? "" : `This piece cannot play here. ${cause}`;
    if (conductor && notice.textContent) timer = setTimeout(show, 200);
  };
  clearTimeout(timer);
  if (!key) show();
}

async function start(): Promise<void> {
  const conductor = await createKiosk(document.querySelector<HTMLElement>(".picture")!, await openCatalog());
  // For the console, and for a page that embeds this one.
  Object.assign(globalThis, { somscape: conductor });
  if (key) return (await import("./supervised.ts")).supervise(conductor, key);
  conductor.onNews = (news) => {
    if (news.type === "failed") explain(news.cause, conductor);
    if (news.type === "trouble") console.error(news.cause);
  };
  conductor.start();
}

start().catch((error: unknown) => explain(messageOf(error)));
