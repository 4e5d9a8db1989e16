import { messageOf } from "../../math/message.ts";
import { fetchSegmentNow } from "../../media/clips/segments.ts";
import { setSegmentReader } from "../../sources/frames.ts";
import { readViewAddress } from "./address.ts";
import { startView } from "./view.ts";

const notice = document.querySelector("p")!;
const say = (text: string): void => void (notice.textContent = text);

async function start(): Promise<void> {
  setSegmentReader(fetchSegmentNow);
  const address = readViewAddress(location.search);
  document.documentElement.classList.toggle("transparent", address.transparent);
  // For the console.
  Object.assign(globalThis, { somscape: await startView(document.querySelector("main")!, address, say) });
}

start().catch((error: unknown) => say(messageOf(error)));
