// The sample being searched for, as a list of terms: one for each feature that is present and has weight.

import { Metric, Net, PLANE } from "./net";

/** A term is a plane's offset, the sample's value there and the feature's weight. */
export const TERM: usize = 12;
export const VALUE: usize = 4;
export const SCALE: usize = 8;

export let termsEnd: usize = 0;
/** Whether a feature that has weight is missing from the sample. */
export let incomplete = false;
/** Whether any value is missing from it, and whether any has its sign bit set. */
export let hasMissing = false;
export let signed = false;
/** Under the cosine metric, whether it is the zero vector. */
export let zeroQuery = false;
/** Whether it is too short to be made a unit vector with any precision. */
export let tinyQuery = false;

/** Makes the sample at `row`, whose values lie `stride` bytes apart, the query. */
@inline export function setQuery(net: Net, row: usize, stride: usize): void {
  const scales = net.scales;
  let term = net.terms;
  let signs = 0;
  incomplete = hasMissing = false;
  for (let d = 0, count = net.dimensions; d < count; d++, row += stride) {
    const value = load<f32>(row);
    const scale = load<f32>(scales + (d << 2));
    if (value != value) {
      hasMissing = true;
      if (scale > 0) incomplete = true;
      continue;
    }
    signs |= load<i32>(row);
    if (scale == 0) continue;
    store<usize>(term, PLANE * d);
    store<f32>(term, value, VALUE);
    store<f32>(term, scale, SCALE);
    term += TERM;
  }
  termsEnd = term;
  signed = signs < 0;
  if (net.metric == Metric.Cosine && term > net.terms) normalizeQuery(net);
}

/** Makes the query a unit vector, by the same operations that `normalizeKeys` uses for a node. */
function normalizeQuery(net: Net): void {
  let sum: f32 = 0;
  for (let term = net.terms; term < termsEnd; term += TERM) {
    sum += load<f32>(term, VALUE) * load<f32>(term, VALUE) * load<f32>(term, SCALE);
  }
  const zero = f32(sum == 0);
  const length = sqrt(sum) + zero;
  for (let term = net.terms; term < termsEnd; term += TERM) {
    store<f32>(term, load<f32>(term, VALUE) / length, VALUE);
  }
  zeroQuery = sum == 0;
  tinyQuery = sum < 1e-30;
  if (zeroQuery && !incomplete) {
    // The extra axis alone, twice, scores every node at right angles exactly 2, so that they tie.
    termsEnd = net.terms;
    addExtraAxis(net, 1);
  }
  addExtraAxis(net, zero);
}

function addExtraAxis(net: Net, value: f32): void {
  store<usize>(termsEnd, PLANE * net.dimensions);
  store<f32>(termsEnd, value, VALUE);
  store<f32>(termsEnd, 1, SCALE);
  termsEnd += TERM;
}
