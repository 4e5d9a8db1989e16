/** Steps in a second of a piece's time, whatever the rate of the screen or the export. */
export const TICK_RATE = 60;

/** The whole ticks nearest to some seconds. */
export const ticksOf = (seconds: number): number => Math.round(seconds * TICK_RATE);
