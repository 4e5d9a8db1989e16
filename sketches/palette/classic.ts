import { exp, log, type Random, type Som, TICK_RATE, writeLab } from "somscape";

/** How long a run takes, however many epochs it has. */
const RUN_TICKS = 10 * TICK_RATE;

/** The classic color map's run: 20 random RGB colors, and how many epochs have been trained on them. */
export interface ColorRun {
  colors: Float32Array;
  epoch: number;
  ticks: number;
  /** The piece's heat at the last tick. */
  heat: number;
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
  return { colors: Float32Array.from({ length: 20 * 3 }, () => random.next()), epoch: 0, ticks: 0, heat: 1 };
}

/** Trains the run's next epoch: every color once, shuffled. */
export function trainEpoch(som: Som, run: ColorRun, epochs: number): void {
  som.train(run.colors, { epochs: 1, ...schedule(som, epochs, run.epoch++) });
}

/** Moves a run on by a tick, and returns its error. Reheating begins a new run, once the last is over. */
export function stepRun(som: Som, run: ColorRun, epochs: number, heat: number, random: Random): number {
  if (heat > run.heat && run.epoch === epochs) Object.assign(run, startRun(som, random));
  run.heat = heat;
  const due = epochs * Math.min(1, ++run.ticks / RUN_TICKS);
  while (run.epoch < due) trainEpoch(som, run, epochs);
  return som.quantizationError(run.colors);
}

/** The map's RGB weights in OKLab, for drawing. */
export function colorsOf(som: Som): Float32Array {
  const colors = som.weights();
  const level = (i: number): number => Math.round(255 * colors[i]);
  for (let i = 0; i < colors.length; i += 3) writeLab(level(i), level(i + 1), level(i + 2), colors, i);
  return colors;
}
