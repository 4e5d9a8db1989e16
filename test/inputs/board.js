import { ControllerState } from "../../src/inputs/controller-state.ts";
import { Composition } from "../../src/composition/composition.ts";
import { sketches, start } from "../helpers/sketches.js";

/** A show with a controller on it. The controller hears of the show only when `report` is called, as over a slow link. */
export function rigged() {
  const show = new Composition(start());
  const sent = [];
  let listener;
  const send = ({ values }) => {
    sent.push(values);
    show.set(values);
  };
  const controller = new ControllerState({ send, listen: (given) => (listener = given) }, sketches);
  const stateNow = () => ({ piece: show.run.piece, values: show.run.values, globals: show.globals });
  const report = (state = stateNow()) => listener({ type: "state", state });
  report();
  return { show, controller, sent, report, stateNow };
}
