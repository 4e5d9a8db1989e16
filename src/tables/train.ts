import { basename } from "node:path";
import { SingleBar } from "cli-progress";
import { encodeTableMap, labelNodes, radiusRange, rateRange } from "../formats/table-map.ts";
import { clamp } from "../math/scalar.ts";
import { checkOutputs } from "../server/output.ts";
import { type Metric, Som, type Topology, type TrainOptions } from "../som/index.ts";
import { count } from "../sources/table/cells.ts";
import type { TableOptions } from "../sources/table/table.ts";
import { measureColumns, scaleRows } from "../sources/table/scaling.ts";
import { loadTable, saveFile } from "./files.ts";

interface Flags extends TableOptions {
  readonly output?: string;
  readonly plot?: string;
  readonly json?: boolean;
  readonly grid?: readonly number[];
  readonly topology: Topology;
  readonly metric: Metric;
  readonly epochs?: number;
  readonly rate?: number;
  readonly radius?: number;
  readonly seed: number;
}

/** Work that ends sooner than this, in milliseconds, shows no progress bar. */
const BAR_DELAY = 500;

/** `somscape train`: learns a map from a table, reports its errors, and saves or draws it. */
export async function train(path: string, flags: Flags): Promise<void> {
  if (flags.plot !== undefined && !/\.png$/i.test(flags.plot)) {
    throw new Error(`The plot is a PNG, so its name must end in .png, unlike "${flags.plot}".`);
  }
  await checkOutputs([path], [flags.output, flags.plot]);
  const table = await loadTable(path, flags);
  const columns = measureColumns(table);
  const rows = scaleRows(table.values, columns);

  // Vesanto's rule of thumb: 5 √rows nodes.
  const side = clamp(Math.round(Math.sqrt(5 * Math.sqrt(table.rows))), 10, 40);
  const [width, height] = flags.grid ?? [side, side];
  const { topology, metric, seed } = flags;
  const som = new Som({ width, height, dimensions: columns.length, topology, metric, seed });
  withProgress((onProgress) => som.train(rows, { ...schedule(som, flags), onProgress }));
  labelNodes(som, rows, table.labels);

  const quantizationError = som.quantizationError(rows);
  const topographicError = som.topographicError(rows);
  const size = `${count(table.rows, "row")}, ${count(columns.length, "column")}, ${width} × ${height} ${topology} map`;
  const errors = `quantization error ${quantizationError.toFixed(4)}, topographic error ${topographicError.toFixed(4)}`;
  if (flags.output) await saveFile(flags.output, encodeTableMap({ som, columns, named: table.named }));
  if (flags.plot) {
    const { plot } = await import("./plot.ts");
    const title = path === "-" ? "Table" : basename(path);
    await saveFile(
      flags.plot,
      plot({ som, columns, rows, labels: table.labels, title, caption: `${size}  ·  ${errors}` }),
    );
  }

  const label = table.labels?.name ?? null;
  const result = {
    rows: table.rows,
    columns: table.columns,
    label,
    width,
    height,
    topology,
    metric,
    seed,
    quantizationError,
    topographicError,
  };
  const lines = [
    size,
    `columns: ${table.columns.join(", ")}`,
    ...(label ? [`labels: ${label}`] : []),
    errors,
  ];
  console.log(flags.json ? JSON.stringify(result, null, 2) : lines.join("\n"));
}

/** Whatever the flags leave open is left to the library. */
function schedule(som: Som, { epochs, rate, radius }: Flags): TrainOptions {
  const range = radius === undefined ? undefined : radiusRange(som, radius);
  if (range && range[0] !== radius)
    console.error(`Note: Lowered the radius from ${radius} to ${range[0]}, half the grid.`);
  return { epochs, radius: range, rate: rate === undefined ? undefined : rateRange(rate) };
}

function withProgress(work: (onProgress: (done: number, total: number) => void) => void): void {
  const bar = new SingleBar({
    format: "training {bar} {percentage}%  {eta_formatted} left",
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });
  const start = performance.now();
  let shown = false;
  try {
    work((done, total) => {
      if (shown) bar.update(done);
      else if ((shown = performance.now() - start > BAR_DELAY)) bar.start(total, done);
    });
  } finally {
    bar.stop();
  }
}
