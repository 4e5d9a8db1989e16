/** Steps in a second of a piece's time, whatever the rate of the screen or the export. */
export const TICK_RATE = 60;
