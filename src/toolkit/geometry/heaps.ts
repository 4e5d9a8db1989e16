/**
 * Gives each item a place in its node's heap, from 0 up with none left empty, and returns the size of each heap.
 * `places` is changed in place: an item keeps its place if it can, and one that has changed heaps must have -1.
 */
export function heapUp(nodes: Int32Array, places: Int32Array, heaps: number): Int32Array {
  const counts = new Int32Array(heaps);
  for (let item = 0; item < nodes.length; item++) if (nodes[item] >= 0) counts[nodes[item]]++;
  const starts = new Int32Array(heaps);
  for (let node = 1; node < heaps; node++) starts[node] = starts[node - 1] + counts[node - 1];

  const taken = new Uint8Array(nodes.length);
  const unplaced: number[] = [];
  for (let item = 0; item < nodes.length; item++) {
    const node = nodes[item];
    if (node < 0) continue;
    if (places[item] < 0 || places[item] >= counts[node]) unplaced.push(item);
    else taken[starts[node] + places[item]] = 1;
  }
  const next = new Int32Array(heaps);
  for (const item of unplaced) {
    const node = nodes[item];
    while (taken[starts[node] + next[node]]) next[node]++;
    places[item] = next[node]++;
  }
  return counts;
}
