import { exp, log, type Random, type Som, writeLab } from "somscape";

/** The classic color map's run: 20 random RGB colors, and how many epochs have been trained on them. */
export interface ColorRun {
  readonly colors: Float32Array;
  epoch: number;
}

/** Rate and radius both decay as exp(−t/T), from 0.1 and σ0 = half the longer side, with T = epochs / log10 σ0. */
export function schedule({ width, height }: Pick<Som, "width" | "height">, epochs: number, t: number) {
  const widest = Math.max(width, height) / 2;
  const decay = exp(-t / (epochs / (log(widest) / Math.LN10)));
  return { rate: 0.1 * decay, radius: widest * decay };
}

/** Scrambles the map and picks its colors. */
export function startRun(som: Som, random: Random): ColorRun {
  som.initialize("random");
  return { colors: Float32Array.from({ length: 20 * 3 }, () => random.next()), epoch: 0 };
}

/** Trains the run's next epoch: every color once, shuffled. */
export function trainEpoch(som: Som, run: ColorRun, epochs: number): void {
  som.train(run.colors, { mode: "online", epochs: 1, ...schedule(som, epochs, run.epoch++) });
}

/** The map's RGB weights in OKLab, for drawing. */
export function colorsOf(som: Som): Float32Array {
  const colors = som.weights();
  const level = (i: number): number => Math.round(255 * colors[i]);
  for (let i = 0; i < colors.length; i += 3) writeLab(level(i), level(i + 1), level(i + 2), colors, i);
  return colors;
}
