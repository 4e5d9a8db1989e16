/**
 * Runs in a page. While `window.scriptOnly` is true, a new surface takes its renderer for a GPU, and the calls that fill
 * pixels do nothing, since a GPU does that work. What is left is the script's time.
 */
export function allowScriptOnly() {
  window.scriptOnly = true;
  const fills = [
    [CanvasRenderingContext2D, "drawImage", "fillRect", "clearRect"],
    [OffscreenCanvasRenderingContext2D, "drawImage"],
    [WebGL2RenderingContext, "drawArrays", "drawArraysInstanced", "drawElements", "clear"],
  ];
  for (const [{ prototype }, ...names] of fills) {
    for (const name of names) {
      const call = prototype[name];
      prototype[name] = function (...given) {
        if (!window.scriptOnly) call.apply(this, given);
      };
    }
  }
  const UNMASKED_RENDERER = 0x9246;
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    return window.scriptOnly && name === UNMASKED_RENDERER
      ? "A graphics card"
      : getParameter.call(this, name);
  };
}
