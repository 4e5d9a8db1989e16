/** The least work that each piece can be set to do. */
export const LIGHT = {
  weave: { side: 16 },
  thread: { nodes: 500 },
  veil: { side: 16 },
  drape: { side: 24, "fractal.detail": 240 },
  glass: { side: 8 },
  palette: { side: 10 },
  valley: { walkers: 36, "fractal.detail": 240 },
  stain: { iterations: 1 },
  tidy: { side: 3, grains: 2000 },
  alphabet: { across: 4 },
  sift: { side: 32 },
  wall: { details: 24 },
  table: { width: 6, height: 5 },
};
