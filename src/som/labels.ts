import { mapRows } from "./match.ts";
import { KernelNet } from "./net.ts";
import type { Rows } from "./rows.ts";

/** A node's or a row's class; `undefined` where it has none. */
export type Label = string | undefined;

/** Each node's most common label among the rows it wins; a tie goes to the label it met first. */
export function voteLabels(net: KernelNet, rows: Rows, labels: ArrayLike<Label>): Label[] {
  if (labels?.length !== rows.count) {
    throw new RangeError(`labels needs one entry for each of the ${rows.count} rows, not ${labels?.length}.`);
  }
  const votes = new Map<number, Map<string, number>>();
  mapRows(net, rows).forEach((node, i) => {
    const label = labels[i];
    if (label === undefined) return;
    if (typeof label !== "string")
      throw new TypeError(`labels[${i}] must be a string or undefined, not ${label}.`);
    const tally = votes.get(node) ?? new Map<string, number>();
    votes.set(node, tally.set(label, (tally.get(label) ?? 0) + 1));
  });
  const winners = Array.from<Label>({ length: net.size });
  for (const [node, tally] of votes) winners[node] = [...tally].reduce((a, b) => (b[1] > a[1] ? b : a))[0];
  return winners;
}

/** Gives each row the label of the nearest node that has one. */
export function classify(net: KernelNet, rows: Rows, labels: readonly Label[]): string[] {
  const labeled = labels.flatMap((label, node) => (label === undefined ? [] : [node]));
  if (labeled.length === 0) throw new Error("No node has a label. Call label(data, labels) first.");
  const { dimensions } = net.config;
  const all = net.state.weights;
  const weights = new Float32Array(labeled.length * dimensions);
  labeled.forEach((node, i) =>
    weights.set(all.subarray(node * dimensions, (node + 1) * dimensions), i * dimensions),
  );
  const chain = new KernelNet(
    { ...net.config, width: labeled.length, height: 1 },
    { ...net.state, weights, wins: undefined },
  );
  return Array.from(mapRows(chain, rows), (i) => labels[labeled[i]] as string);
}
