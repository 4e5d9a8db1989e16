import { pixelSize } from "../../sources/bounds.ts";
import { WORKING_SIZE } from "../../sources/picture.ts";

// Only a page can draw SVG, not a worker. Drawn as an image, a file runs no script and fetches nothing.

const NAMESPACE = "http://www.w3.org/2000/svg";
/** How far from the origin, in its own units, a drawing that states no size is looked for. */
const SEARCHED = 4096;

/** The root of an XML file, if it is well formed. Unlike DOMParser, this takes bytes in any declared encoding. */
async function readXml(file: Blob): Promise<Element | undefined> {
  const request = new XMLHttpRequest();
  const url = URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
  request.open("GET", url);
  request.send();
  await new Promise((resolve) => (request.onloadend = resolve));
  URL.revokeObjectURL(url);
  return request.responseXML?.documentElement;
}

async function readSvg(file: Blob): Promise<SVGSVGElement> {
  let root = await readXml(file);
  // Markup copied from a web page often lacks its namespace.
  if (root?.namespaceURI === null)
    root = await readXml(new Blob([root.outerHTML.replace("<svg", `<svg xmlns="${NAMESPACE}"`)]));
  if (root instanceof SVGSVGElement) return root;
  throw new Error("it is markup, but not well-formed SVG. Export it again as plain SVG or as PNG");
}

async function draw(
  svg: SVGSVGElement,
  width: number,
  height: number,
): Promise<OffscreenCanvasRenderingContext2D> {
  for (const [side, pixels] of Object.entries({ width, height })) {
    svg.setAttribute(side, String(pixels));
    svg.style.removeProperty(side);
  }
  const image = new Image();
  // From a blob: address, a drawing with a foreignObject would taint the canvas.
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(image, 0, 0, width, height);
  return context;
}

/** The box around all that a drawing paints. Measuring it in the page instead would run its scripts. */
async function paintedBox(svg: SVGSVGElement): Promise<number[]> {
  let box = [0, 0, SEARCHED, SEARCHED];
  // The second look is close enough to place a small drawing's edges.
  for (let look = 0; look < 2; look++) {
    const { width, height } = pixelSize({ width: box[2], height: box[3] }, 1024);
    svg.setAttribute("viewBox", box.join(" "));
    const { data } = (await draw(svg, width, height)).getImageData(0, 0, width, height);
    let [left, top, right, bottom] = [width, height, 0, 0];
    for (let i = 0; i < width * height; i++) {
      if (data[4 * i + 3] === 0) continue;
      left = Math.min(left, i % width);
      right = Math.max(right, (i % width) + 1);
      top = Math.min(top, Math.floor(i / width));
      bottom = Math.floor(i / width) + 1;
    }
    if (right === 0) break;
    const unit = box[2] / width;
    box = [box[0] + left * unit, box[1] + top * unit, (right - left) * unit, (bottom - top) * unit];
  }
  return box;
}

/** A width or height in pixels, or 0 if it is absent or relative to a page. */
function stated(svg: SVGSVGElement, side: "width" | "height"): number {
  const { baseVal } = svg[side];
  return /^[\d.e+\s]+(px|pt|pc|mm|cm|in)?\s*$/.test(svg.getAttribute(side) ?? "") ? baseVal.value : 0;
}

/** Draws an SVG file at the working size, in the proportions of its size, its viewBox or else what it paints. */
export async function drawSvg(file: Blob): Promise<ImageBitmap> {
  const svg = await readSvg(file);
  const size = { width: stated(svg, "width"), height: stated(svg, "height") };
  const sized = size.width > 0 && size.height > 0;
  if (!(svg.viewBox.baseVal?.width > 0 && svg.viewBox.baseVal.height > 0))
    svg.setAttribute("viewBox", (sized ? [0, 0, size.width, size.height] : await paintedBox(svg)).join(" "));
  const { width, height } = pixelSize(sized ? size : svg.viewBox.baseVal, WORKING_SIZE);
  return (await draw(svg, width, height)).canvas.transferToImageBitmap();
}
