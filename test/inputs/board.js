import { ControllerState } from "../../src/inputs/controller-state.ts";
import { Composition } from "../../src/composition/composition.ts";
import { sketches, start } from "../helpers/sketches.js";

/** A composition with a controller, which learns its state only when `report` is called, as over a slow link. */
export function withController() {
  const composition = new Composition(start());
  const sent = [];
  let listener;
  const send = ({ values }) => {
    sent.push(values);
    composition.set(values);
  };
  const controller = new ControllerState({ send, listen: (given) => (listener = given) }, sketches);
  const stateNow = () => ({
    piece: composition.run.piece,
    values: composition.run.values,
    globals: composition.globals,
  });
  const report = (state = stateNow()) => listener({ type: "state", state });
  report();
  return { composition, controller, sent, report, stateNow };
}
