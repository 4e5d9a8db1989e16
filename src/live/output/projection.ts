import { element } from "../../render/element.ts";
import type { Size, Slice } from "../../render/shot.ts";
import { drawEdgeBlend, tileOf } from "../../render/slice.ts";
import type { Values } from "../../sketch/params/param.ts";
import type { Spot } from "../link.ts";
import type { Player } from "../player/player.ts";
import { canvasSize } from "../player/resolution.ts";
import { cornersOf } from "./params.ts";
import { drawTestCard } from "./test-card.ts";

/** How the output window, a show or a view puts its picture on a display. */
export interface OutputProjection {
  /** The output settings. */
  readonly values: Values;
  /** The pixels to draw. */
  readonly size: Size;
  readonly slice?: Slice;
  readonly transparent?: boolean;
  /** Shows nothing: black, or clear if it is transparent. */
  readonly dark?: boolean;
}

/** The pixels that fill this window. */
export const windowSize = (): Size =>
  canvasSize({ width: innerWidth, height: innerHeight }, devicePixelRatio);

/** The CSS transform that takes a picture's corners, clockwise from its top left, to four places (Heckbert, 1989). */
function pin({ width, height }: Size, [p, q, r, s]: readonly Spot[]): string {
  const [sumX, sumY] = [p.x - q.x + r.x - s.x, p.y - q.y + r.y - s.y];
  const area = (q.x - r.x) * (s.y - r.y) - (s.x - r.x) * (q.y - r.y);
  const g = (sumX * (s.y - r.y) - (s.x - r.x) * sumY) / area;
  const h = ((q.x - r.x) * sumY - sumX * (q.y - r.y)) / area;
  const across = [q.x - p.x + g * q.x, q.y - p.y + g * q.y, 0, g].map((term) => term / width);
  const down = [s.x - p.x + h * s.x, s.y - p.y + h * s.y, 0, h].map((term) => term / height);
  return `matrix3d(${[...across, ...down, 0, 0, 1, 0, p.x, p.y, 0, 1].join()})`;
}

function place(picture: HTMLElement, { values, size, slice }: OutputProjection): void {
  const scale = Math.min(innerWidth / size.width, innerHeight / size.height);
  const places = cornersOf(values, slice?.number).map(({ x, y }) => ({
    x: innerWidth / 2 + (x - 0.5) * size.width * scale,
    y: innerHeight / 2 + (y - 0.5) * size.height * scale,
  }));
  // Counting the corners from another one, or the other way round, turns the picture over.
  const flip = (values.mirror ? 1 : 0) ^ (values.upsideDown ? 3 : 0);
  picture.style.transform = pin(
    size,
    places.map((_, corner) => places[corner ^ flip]),
  );
}

/** What is shown in place of the composition, if anything is. */
function coverOf({ values, size, slice, transparent, dark }: OutputProjection): OffscreenCanvas | undefined {
  if (values.testCard) return drawTestCard(size, slice);
  if (!dark) return undefined;
  const blank = new OffscreenCanvas(size.width, size.height).getContext("2d")!;
  if (!transparent) blank.fillRect(0, 0, size.width, size.height);
  return blank.canvas;
}

/** Lays a slice's edge blend over the picture. It is drawn once, and the browser puts the two together. */
function blendEdges(picture: HTMLElement, { slice, size }: OutputProjection): void {
  picture.querySelector(".blend")?.remove();
  if (!slice?.gamma || !slice.overlap) return;
  const blend = Object.assign(element("canvas", { class: "blend" }), size);
  drawEdgeBlend(blend.getContext("2d")!, slice, size);
  picture.append(blend);
}

/** Keeps a player's picture as `current` gives it. Call the function that it returns after each change. */
export function project(picture: HTMLElement, player: Player, current: () => OutputProjection): () => void {
  const update = (): void => {
    const projection = current();
    const { values, size, slice, transparent } = projection;
    const black = transparent ? 0 : Number(values.black);
    player.size = size;
    player.drawOptions = { tile: slice && tileOf(slice, size), transparent };
    player.cover = coverOf(projection);
    player.screen.limited = values.limiter === true;
    player.screen.canvas.style.opacity = String(1 - black);
    player.changed();
    picture.style.background = black ? "#fff" : "";
    blendEdges(picture, projection);
    place(picture, projection);
  };
  addEventListener("resize", update);
  update();
  return update;
}

/** Makes a click fill the display, and returns the function that does it. */
export function fillOnClick(): () => void {
  const fill = (): void => void document.documentElement.requestFullscreen({ navigationUI: "hide" });
  addEventListener("click", fill);
  addEventListener("contextmenu", (event) => event.preventDefault());
  return fill;
}
