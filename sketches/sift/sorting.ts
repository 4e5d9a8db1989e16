import {
  type Arrangement,
  gridColors,
  type Lattice,
  lerp,
  pictureColors,
  type Source,
  startArrangement,
  stepArrangement,
  type StepContext,
} from "somscape";

/** Where each pixel of a lattice goes. No two share a node. It never changes once it is made. */
export interface Placement extends Lattice {
  readonly nodes: Uint32Array;
}

/** An arrangement being made, a little each tick: first the colors are read, and then they are sorted. */
export interface Job extends Lattice {
  colors: Float32Array;
  linesRead: number;
  arrangement: Arrangement | null;
}

type SortingContext = Pick<StepContext, "source" | "library" | "random"> & {
  readonly params: { readonly likeness: number; readonly shape: string; readonly reach: number };
};

const READING_TICKS = 20;
const SORTING_TICKS = 130;
/** Clear pixels are sorted as darker than black, so that they gather apart from the rest. */
const CLEAR = -0.5;

/** Every pixel at home. */
export function unsorted({ width, height }: Lattice): Placement {
  return { width, height, nodes: new Uint32Array(width * height).map((_, pixel) => pixel) };
}

export function jobFor({ width, height }: Lattice): Job {
  return { width, height, colors: new Float32Array(3 * width * height), linesRead: 0, arrangement: null };
}

/** A number that changes when the source does. */
export function probe(source: Source): number {
  const colors = gridColors(source, { width: 3, height: 2 });
  return colors.reduce((sum, value, i) => sum + value * (i + 1), source.bounds.width - source.bounds.height);
}

function readLines(job: Job, source: Source): void {
  const { width, height, colors } = job;
  const { bounds } = source;
  const end = Math.min(job.linesRead + Math.ceil(height / READING_TICKS), height);
  for (; job.linesRead < end; job.linesRead++) {
    const y = bounds.top + (bounds.height * (job.linesRead + 0.5)) / height;
    for (let i = 0, at = 3 * width * job.linesRead; i < width; i++, at += 3) {
      const x = bounds.left + (bounds.width * (i + 0.5)) / width;
      source.colorAt(x, y, colors, at);
      colors[at] = lerp(CLEAR, colors[at], source.alphaAt(x, y));
    }
  }
}

function startSorting(job: Job, { params, library, random }: SortingContext): Arrangement {
  const { width, height } = job;
  const { likeness, shape, reach } = params;
  return startArrangement(job.colors, {
    width,
    height,
    dimensions: 3,
    seed: random.int(0x1_0000_0000),
    from: unsorted(job).nodes,
    radius: Math.max(1, (reach * Math.max(width, height)) / 3),
    steps: SORTING_TICKS,
    swaps: 6,
    ...(likeness > 0 && { likeness, targets: pictureColors(library, shape, job) }),
  });
}

/** Does one tick of a job, and gives the result once it is finished. */
export function work(job: Job, context: SortingContext): Placement | undefined {
  const { width, height, arrangement } = job;
  if (arrangement)
    return stepArrangement(arrangement) ? undefined : { width, height, nodes: arrangement.nodes };
  if (job.linesRead < height) readLines(job, context.source);
  else Object.assign(job, { arrangement: startSorting(job, context), colors: new Float32Array() });
  return undefined;
}
