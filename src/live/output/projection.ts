import type { OutputSettings } from "./settings.ts";
import type { Spot } from "../link.ts";
import type { Size } from "../../render/shot.ts";
import type { Player } from "../player/player.ts";
import { drawTestCard } from "./test-card.ts";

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

/** Keeps a player's size, place on the display, black level and limiter as the output settings have them. */
export function followOutputSettings(
  settings: Pick<OutputSettings, "size" | "corners" | "values" | "watch">,
  player: Player,
  picture: HTMLElement,
): void {
  const place = (): void => {
    const { size, corners, values } = settings;
    const scale = Math.min(innerWidth / size.width, innerHeight / size.height);
    const places = corners.map(({ x, y }) => ({
      x: innerWidth / 2 + (x - 0.5) * size.width * scale,
      y: innerHeight / 2 + (y - 0.5) * size.height * scale,
    }));
    // Counting the corners from another one, or the other way round, turns the picture over.
    const flip = (values.mirror ? 1 : 0) ^ (values.upsideDown ? 3 : 0);
    picture.style.transform = pin(
      size,
      places.map((_, corner) => places[corner ^ flip]),
    );
    picture.style.background = values.black ? "#fff" : "";
    player.screen.canvas.style.opacity = String(1 - Number(values.black));
  };
  addEventListener("resize", place);
  settings.watch(() => {
    player.size = settings.size;
    player.cover = settings.values.testCard ? drawTestCard(settings.size) : undefined;
    player.screen.limited = settings.values.limiter === true;
    player.changed();
    place();
  });
}
