// What makes a large shard cut glass: facets that flash as the sun passes, and a bright edge.

import { cos, type Fans, type Lines, type Mesh, type Panes, scratch, sin, smoothstep } from "somscape";
import type { Glass } from "./splits.ts";

/** The panes at one moment, with the `light` through each of their points. */
interface Window {
  readonly fans: Fans;
  readonly panes: Panes;
  readonly glass: Glass;
  readonly light: Float32Array;
}

/** Panes up to this side, in nodes, are too small to cut. */
const SMALL = 1.5;

/** The facets and edges of the larger panes. The sun goes around them as `day` runs from 0 to 2π. */
export function cutFacets(
  { fans, panes, glass, light }: Window,
  day: number,
  amount: number,
): { facets: Mesh; edges: Lines } {
  const { starts } = panes;
  const { sides, quirks } = glass;
  let count = 0;
  for (let pane = 0; pane < sides.length; pane++)
    if (sides[pane] > SMALL) count += starts[pane + 1] - starts[pane];
  const [points, color, opacity] = [6, 9, 3].map((each) => scratch(each * count));
  const [rims, rimColors, widths] = [2, 3, 1].map((each) => scratch(each * count));
  const triangles = new Uint32Array(3 * count);
  const order = new Uint32Array(count + sides.length);
  const paths: Uint32Array[] = [];

  for (let pane = 0, facet = 0; pane < sides.length; pane++) {
    const corners = starts[pane + 1] - starts[pane];
    if (sides[pane] <= SMALL || corners === 0) continue;
    const middle = starts[pane] + pane;
    const cut = amount * smoothstep(SMALL, 3, sides[pane]);
    const angle = 4 * day + 1.2 * quirks[4 * pane] + 5 * fans.points[2 * middle];
    const [sunX, sunY] = [cos(angle), sin(angle)];
    const first = facet + paths.length;
    order[first + corners] = facet;
    for (let i = 0; i < corners; i++, facet++) {
      const from = middle + 1 + i;
      const to = middle + 1 + ((i + 1) % corners);
      const x = fans.bearings[2 * from] + fans.bearings[2 * to];
      const y = fans.bearings[2 * from + 1] + fans.bearings[2 * to + 1];
      const facing = (x * sunX + y * sunY) / Math.sqrt(x * x + y * y + 1e-9);
      // Light glances off the near facets, and comes through the far ones in the glass's own color.
      const flash = facing > 0 ? facing * facing * facing : 0.55 * facing * facing;
      for (let k = 0, at = 3 * facet; k < 3; k++, at++) {
        const point = k === 0 ? middle : k === 1 ? from : to;
        triangles[at] = at;
        points[2 * at] = fans.points[2 * point];
        points[2 * at + 1] = fans.points[2 * point + 1];
        color[3 * at] = 0.32 + light[3 * point] + 0.15 * facing;
        color[3 * at + 1] = (1.1 - 0.3 * facing) * light[3 * point + 1];
        color[3 * at + 2] = (1.1 - 0.3 * facing) * light[3 * point + 2];
        opacity[at] = cut * flash * (k === 0 ? 0.3 : k === 1 ? 0.95 : 0.6);
      }
      order[first + i] = facet;
      for (let k = 0; k < 2; k++) rims[2 * facet + k] = fans.points[2 * from + k];
      for (let k = 0; k < 3; k++) rimColors[3 * facet + k] = light[3 * from + k];
      rimColors[3 * facet] += cut * (0.12 + 0.4 * flash);
      widths[facet] = 0.0011 * Math.min(1, 3 * cut);
    }
    paths.push(order.subarray(first, first + corners + 1));
  }
  return {
    facets: { points, color, opacity, triangles, blend: "glow" },
    edges: { points: rims, color: rimColors, width: widths, paths, pen: "edges" },
  };
}
