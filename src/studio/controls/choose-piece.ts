import { carriedValues, defaultValues } from "../../sketch/params/settings.ts";
import { findSketch, type Sketches } from "../../sketch/sketch.ts";
import { type Link, onState, type PlayerState } from "../../live/link.ts";

/** Gives the way to go to a piece. The artist's source comes along, even past a piece that has none. */
export function createPieceChooser(link: Link, sketches: Sketches): (piece: string) => void {
  let sourced: PlayerState | undefined;
  let sourceless = false;
  onState(link, (state) => {
    sourceless = !("source" in state.values);
    if (!sourceless) sourced = state;
  });
  return (piece) => {
    const [from, to] = [sourced && sketches.get(sourced.piece), findSketch(sketches, piece)];
    const held = sourceless && from ? carriedValues(from, to, sourced!.values) : {};
    // A page of text and controls must not be cropped as a picture was.
    const whole = to.usesSource === false && { "frame.fit": defaultValues(to)["frame.fit"] };
    link.send({ type: "set", values: { ...held, ...whole, piece } });
  };
}
