import { Board } from "../../../src/control/inputs/board.ts";
import { Show } from "../../../src/engine/show/show.ts";
import { sketches, start } from "../engine/fixtures.js";

/** A show with a board on it. The board hears of the show only when `report` is called, as over a slow link. */
export function rigged() {
  const show = new Show(start());
  const sent = [];
  let listener;
  const send = ({ values }) => {
    sent.push(values);
    show.set(values);
  };
  const board = new Board({ send, listen: (given) => (listener = given) }, sketches);
  const stateNow = () => ({ piece: show.run.piece, values: show.run.values, desk: show.desk });
  const report = (state = stateNow()) => listener({ type: "state", state });
  report();
  return { show, board, sent, report, stateNow };
}
