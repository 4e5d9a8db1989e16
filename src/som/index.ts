// somscape/som: the self-organizing map on its own, for Node and the browser.

export { addToArrangement } from "./arrange/add.ts";
export type { ArrangeOptions, Arrangement } from "./arrange/options.ts";
export { arrange, startArrangement } from "./arrange/start.ts";
export { stepArrangement } from "./arrange/step.ts";
export { GpuRefusal } from "./backend.ts";
export type { Label } from "./labels.ts";
export { influence } from "./neighborhood.ts";
export { LIMITS, METRICS, NEIGHBORHOODS, STARTS, TOPOLOGIES } from "./options.ts";
export type {
  Backend,
  Data,
  Metric,
  Neighborhood,
  Range,
  SomOptions,
  Start,
  StepOptions,
  Topology,
  TrainOptions,
} from "./options.ts";
export type { Pixels } from "./pixels.ts";
export { decays } from "./schedule.ts";
export type { Decay, Schedule } from "./schedule.ts";
export { Som } from "./som.ts";
