import { checkChoice } from "./check.ts";
import { kernel } from "./net.ts";
import { NEIGHBORHOODS } from "./options.ts";
import type { Neighborhood } from "./options.ts";

/** h(d, r): the share of the rate by which a node moves at a lattice distance from the BMU. */
export function influence(neighborhood: Neighborhood, distance: number, radius: number): number {
  const kind = NEIGHBORHOODS.indexOf(checkChoice("neighborhood", neighborhood, NEIGHBORHOODS));
  return kernel().call.influence(kind, distance, radius);
}
