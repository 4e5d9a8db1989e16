import { decode, encode } from "@msgpack/msgpack";
import { refusalIn } from "../../../sketch/run/fallback.ts";
import type { CallResult, Call } from "../../protocol.ts";
import { messageWithFlags } from "../../../math/question.ts";
import { gpuInUse } from "../../../som/backend.ts";
import { post } from "./command-link.ts";
import { PageRenderer } from "./page-renderer.ts";

// The page that `somscape render` drives: each request answers one call and waits for the next.

const renderer = new PageRenderer();

async function answer({ method, args }: Call): Promise<CallResult> {
  try {
    const value = await Reflect.apply(renderer[method], renderer, args);
    await renderer.checkGpu();
    return { value };
  } catch (error) {
    return {
      error: messageWithFlags(error, (key, value) => `--set ${key}=${value}`),
      noGpu: !!refusalIn(error) && !gpuInUse(),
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
