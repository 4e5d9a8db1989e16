import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();
const MEGABYTE = 1024 * 1024;

/** Counts the WebGL contexts that the page makes, and watches their objects and its WebAssembly memories. */
function watchResources() {
  const contexts = new Set();
  const objects = [];
  const memories = [];
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (kind.startsWith("webgl")) contexts.add(context);
    return context;
  };
  for (const kind of ["Buffer", "Texture", "Program", "VertexArray", "Framebuffer"]) {
    const create = WebGL2RenderingContext.prototype[`create${kind}`];
    WebGL2RenderingContext.prototype[`create${kind}`] = function () {
      const object = create.call(this);
      objects.push(() => this[`is${kind}`](object));
      return object;
    };
  }
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const instance = new Instance(...args);
      if (instance.exports.memory) memories.push(new WeakRef(instance.exports.memory));
      return instance;
    },
  });
  window.resources = () => ({
    contexts: contexts.size,
    objects: objects.filter((alive) => alive()).length,
    wasmBytes: memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0),
  });
}

/** Goes to the next piece, again and again, and waits for each to be drawn. */
async function switchPieces(count) {
  const title = document.querySelector("[data-action=pieces]");
  for (let i = 0; i < count; i++) {
    const before = title.textContent;
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "]", bubbles: true }));
    while (title.textContent === before) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
}

test(
  "200 changes of piece leave no WebGL context, element, listener or memory behind",
  { timeout: 600_000 },
  async () => {
    const { page, context, errors } = await studio.open("", {
      viewport: { width: 160, height: 100 },
      init: watchResources,
    });
    await page.locator(".dock").waitFor();
    await page.keyboard.press("Space");
    const devtools = await context.newCDPSession(page);
    const roundsOf = (switches) => sketches.size * Math.ceil(switches / sketches.size);
    async function measureAfter(switches) {
      await page.evaluate(switchPieces, switches);
      for (let i = 0; i < 2; i++) await devtools.send("HeapProfiler.collectGarbage");
      const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
      const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
      const { wasmBytes, ...webgl } = await page.evaluate(() => window.resources());
      return { ...webgl, nodes, jsEventListeners, bytes: usedSize + backingStorageSize + wasmBytes };
    }

    // Undo keeps the last 20 states, so memory is level only after those.
    // The maps' kernels grow and are freed by the megabyte, so each end is read three times, a round apart.
    async function middleOfThree(switches) {
      const readings = [];
      for (const count of [switches, 1, 1]) readings.push(await measureAfter(roundsOf(count)));
      return readings.sort((a, b) => a.bytes - b.bytes)[1];
    }
    const early = await middleOfThree(2 * 21);
    const late = await middleOfThree(200 - roundsOf(2 * 21));
    expect(late).toMatchObject({ contexts: 1, objects: early.objects });
    expect(late.nodes).toBeLessThan(early.nodes + 50);
    expect(late.jsEventListeners).toBeLessThan(early.jsEventListeners + 50);
    expect(late.bytes - early.bytes).toBeLessThan(5 * MEGABYTE);
    expect([errors, await page.locator(".problem").allTextContents()]).toEqual([[], []]);
  },
);
