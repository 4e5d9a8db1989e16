/** The browser's graphics process has crashed or been reset, so recent frames may be blank. */
export class ContextLost extends Error {
  constructor() {
    super("The graphics device stopped while drawing. Try again, perhaps at a smaller size.");
  }
}

/**
 * Opens a WebGL context of one pixel, which is lost together with all the others. `check` throws if that has happened.
 * It reads the pixel back, because `isContextLost` turns true only some time after the frames have gone blank.
 */
export function watchForContextLoss(): { check(): void; dispose(): void } {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2", {
    antialias: false,
    powerPreference: "high-performance",
  });
  return {
    check() {
      if (!gl) return;
      const pixel = new Uint8Array(4);
      gl.clearColor(1, 1, 1, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      if (pixel[0] !== 255) throw new ContextLost();
    },
    dispose: () => gl?.getExtension("WEBGL_lose_context")?.loseContext(),
  };
}
