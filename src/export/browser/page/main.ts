import { decode, encode } from "@msgpack/msgpack";
import { refusalIn } from "../../../sketch/run/fallback.ts";
import type { CallResult, Call } from "../../protocol.ts";
import { messageWithFlags } from "../../../math/question.ts";
import { drawFromOriginals } from "../../../media/import/folder/originals.ts";
import { gpuInUse } from "../../../som/backend.ts";
import { ContextLost, watchForContextLoss } from "../context-loss.ts";
import { post } from "./command-link.ts";
import { PageRenderer } from "./page-renderer.ts";

// The page that `somscape render` drives: each request answers one call and waits for the next.

const DRAWING_CALLS = ["findHeldFrames", "reach", "record", "still", "vary"];

drawFromOriginals();
const renderer = new PageRenderer();
const context = watchForContextLoss();

async function answer({ method, args }: Call): Promise<CallResult> {
  try {
    const calling: Promise<unknown> = Reflect.apply(renderer[method], renderer, args);
    // A lost context causes all sorts of errors, or none, so the check replaces whatever the call gave.
    const value = await calling.finally(() => DRAWING_CALLS.includes(method) && context.check());
    await renderer.checkGpu();
    return { value };
  } catch (error) {
    return {
      error: messageWithFlags(error, (key, value) => `--set ${key}=${value}`),
      noGpu: !!refusalIn(error) && !gpuInUse(),
      contextLost: error instanceof ContextLost,
    };
  }
}

async function serveCalls(): Promise<never> {
  for (let last: CallResult = {}; ;) {
    const response = await post("next", {}, encode(last, { ignoreUndefined: true }));
    last = await answer(decode(await response.arrayBuffer()) as Call);
  }
}

// Never answered: when this request breaks off, the command knows that the page has died.
void post("alive");
void serveCalls();
