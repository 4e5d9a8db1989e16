import type { Moment } from "../sketch/run/moment.ts";

/** One layer as it is drawn. */
export interface DrawnLayer {
  readonly number: number;
  readonly moment: Moment;
  readonly blend: string;
  readonly opacity: number;
}

/** The layers that show, from the lowest up. The lowest draws the ground, and the background picture. */
export function shownLayers(moment: Moment): DrawnLayer[] {
  const { values, layers = new Map<number, Moment>() } = moment;
  const solo = Number(values["layer.solo"]);
  const lowest = { number: 1, moment, blend: "normal", opacity: 1 };
  if (solo === 1) return [lowest];
  if (layers.has(solo))
    return [{ ...lowest, number: solo, moment: { ...layers.get(solo)!, loop: moment.loop } }];
  const upper = [...layers].map(([number, layer]) => ({
    number,
    moment: { ...layer, loop: moment.loop },
    blend: String(values[`layer.${number}.blend`]),
    opacity: Number(values[`layer.${number}.opacity`]),
  }));
  return [lowest, ...upper.filter(({ opacity }) => opacity > 0)];
}
