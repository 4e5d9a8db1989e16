import {
  Board,
  type Bounds,
  clamp,
  type DrawContext,
  lerp,
  logLerp,
  type Picture,
  type Sketch,
  smoothstep,
  THEMES,
  type Values,
  wave,
} from "somscape";
import { ANGLE, LIFT, NEAR, POSE, TINT, X, Y } from "./flights.ts";
import type { Wall } from "./wall.ts";
import { imagesOf, readCrop, storedWorks, WHOLE } from "./works.ts";

type WallDrawContext = Omit<DrawContext, "params"> & { readonly params: Values };
type P5 = Parameters<Sketch["draw"]>[0];

/** No more works than this are drawn from their own larger files at once. */
const MOST_CLOSE = 2;

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };
type Slot = Writable<Omit<Picture, "crop" | "tint">> & {
  readonly crop: Writable<Bounds>;
  readonly tint: [number, number, number];
  /** Its `original`, while it has one. */
  readonly larger: Writable<NonNullable<Picture["original"]>> & { readonly crop: Writable<Bounds> };
};

/** The pictures are filled in again for each frame. Thousands of new ones would keep the garbage collector busy. */
const slots: Slot[] = [];
const NO_IMAGE = new Uint8Array();

function slotsFor(count: number): Slot[] {
  const bounds = (): Bounds => ({ left: NaN, top: NaN, width: NaN, height: NaN });
  while (slots.length < count) {
    const larger = { image: NO_IMAGE, crop: bounds() };
    slots.push({
      image: NO_IMAGE,
      original: undefined,
      larger,
      crop: bounds(),
      x: NaN,
      y: NaN,
      width: NaN,
      height: NaN,
      angle: NaN,
      tint: [NaN, NaN, NaN],
      shadow: NaN,
    });
  }
  slots.length = count;
  return slots;
}

/** Writes the middle of a crop: shares of its width and of its height. */
function writeMiddle(
  to: Writable<Bounds>,
  { left, top, width, height }: Bounds,
  across: number,
  down: number,
): void {
  to.left = left + (width * (1 - across)) / 2;
  to.top = top + (height * (1 - down)) / 2;
  to.width = width * across;
  to.height = height * down;
}

/** A crop grown a share of the way to the largest of its shape that the image holds. */
function widen({ left, top, width, height }: Bounds, share: number): Bounds {
  const growth = logLerp(1, 1 / Math.max(width, height), share);
  const [wide, high] = [width * growth, height * growth];
  return {
    left: clamp(left - (wide - width) / 2, 0, 1 - wide),
    top: clamp(top - (high - height) / 2, 0, 1 - high),
    width: wide,
    height: high,
  };
}

/** The works from the furthest to the nearest. */
function farToNear({ poses, works }: Wall): Uint32Array {
  // Each key is a depth above a work's index, so that a plain sort of numbers orders both.
  const keys = new Uint32Array(works.count);
  for (let work = 0; work < keys.length; work++) {
    const depth =
      Math.round(255 * poses[POSE * work + LIFT]) + 256 * Math.ceil(255 * poses[POSE * work + NEAR]);
    keys[work] = depth * 0x1_0000 + work;
  }
  return keys.sort().map((key) => key & 0xffff);
}

function writeCaption(
  p: P5,
  words: string,
  picture: Picture,
  near: number,
  { view, paint }: WallDrawContext,
): void {
  const { x, y, height } = picture;
  const board = new Board(p, { ...view, scale: view.scale / 1000 }, THEMES.night);
  const lettering = { size: 13, align: "center", room: 900 * view.stage.width } as const;
  const opacity = smoothstep(0.85, 1, near);
  const half = Math.min(board.measure(words, lettering), lettering.room) / 2000 + 0.01;
  const [top, bottom] = [y + height / 2 + 0.008, y + height / 2 + 0.034];
  paint.mesh({
    points: Float32Array.of(x - half, top, x + half, top, x - half, bottom, x + half, bottom),
    triangles: Uint32Array.of(0, 1, 2, 1, 2, 3),
    color: THEMES.night.ground,
    opacity: 0.9 * opacity,
  });
  board.faded(opacity, () => board.text(words, 1000 * x, 1000 * (bottom - 0.0085), lettering));
}

export function drawWall(p: P5, wall: Wall, context: WallDrawContext): void {
  const { params, paint, view, cycle } = context;
  const { poses, works, cells } = wall;
  const [gap, whole, close, tint, swirl] = ["gap", "whole", "close", "tint", "swirl"].map((key) =>
    Number(params[key]),
  );
  const [images, stored, phase] = [imagesOf(context), storedWorks(works, context), cycle(11)];
  const photo = context.source.layers[0].original;
  // The loop is a function of its own and reads these as numbers, so that V8 keeps it optimized.
  const [cell, stageWidth, stageHeight] = [cells.cell, view.stage.width, view.stage.height];
  const order = farToNear(wall);
  const [pictures, crop] = [slotsFor(works.count), { ...WHOLE }];
  order.forEach((work, i) => {
    const at = POSE * work;
    const x = poses[at + X];
    const y = poses[at + Y];
    const lift = poses[at + LIFT];
    const near = poses[at + NEAR];
    const aspect = works.aspects[work];
    // A slow swell crosses the wall, so that it is never quite still.
    const swell = Math.min(swirl, 1) * smoothstep(0.6, 1, wave(0.9 * x + 0.5 * y - phase)) * (1 - lift);
    // Off the wall a work opens from a square to its own shape.
    const shape = lerp(1, Math.max(aspect, 1 / aspect), Math.max(whole, lift, near));
    const wide = aspect > 1 ? 1 : 1 / shape;
    const high = aspect > 1 ? 1 / shape : 1;
    const onWall = cell * (1 - gap) * (1 + 0.55 * lift - 0.07 * swell);
    const largest = Math.max(onWall, close * Math.min(stageWidth / wide, stageHeight / high));
    const size = near > 0 ? logLerp(onWall, largest, near) : onWall;
    const isClose = near > 0 && i >= works.count - MOST_CLOSE;
    const file = stored(work)?.closeUp;
    // A detail that comes close opens onto the picture that it was cut from.
    readCrop(works, work, crop);
    if (near > 0 && !file) Object.assign(crop, widen(crop, near));
    const shown = wide / high / aspect;
    const tinted = tint * (1 - near);
    const toMiddle = near * lerp(0.6, 1, close);
    const across = Math.min(shown, 1);
    const down = Math.min(1 / shown, 1);
    const original = file ?? (works.images[work] === 0 ? photo : undefined);
    const picture = pictures[i];
    writeMiddle(picture.crop, isClose && file ? WHOLE : crop, across, down);
    picture.image = (isClose && file) || (images[works.images[work]] ?? images[0]);
    picture.original = original && picture.larger;
    picture.larger.image = original ?? NO_IMAGE;
    if (original) writeMiddle(picture.larger.crop, file ? WHOLE : crop, across, down);
    picture.x = lerp(x, 0.5, toMiddle);
    picture.y = lerp(y, 0.5, toMiddle);
    picture.width = size * wide;
    picture.height = size * high;
    picture.angle = poses[at + ANGLE] * (1 - near);
    for (let channel = 0; channel < 3; channel++) picture.tint[channel] = tinted * poses[at + TINT + channel];
    picture.shadow = 0.25 * cell * lift + 0.12 * size * near;
  });
  paint.background(String(params.ground));
  paint.pictures(pictures);
  const nearest = order[order.length - 1];
  const [near, caption] = [poses[POSE * nearest + NEAR], stored(nearest)?.caption];
  if (params.captions && caption && near > 0) writeCaption(p, caption, pictures.at(-1)!, near, context);
}
