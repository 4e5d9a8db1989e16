import type { Link, PlayerState } from "../../live/link.ts";
import type { MediaParam } from "../../sketch/params/param.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { takesFolder } from "../../sources/folder-files.ts";
import { icon, type IconName } from "../icons.ts";
import { type FieldContext, mediaOptions, pictureIdOf } from "../panel/media-field.ts";
import type { ShownLayer } from "../panel/shown-layer.ts";
import { createPicture } from "../pictures/picture.ts";
import type { PiecePictures } from "../pictures/piece-pictures.ts";
import { type Card, showCards } from "./cards.ts";

/** Opens the dialog for choosing the piece of a layer. */
export function pickPiece(
  link: Link,
  sketches: Sketches,
  pictures: PiecePictures,
  layer: ShownLayer,
  state: PlayerState,
): void {
  const cards = [...sketches].map(([piece, { title, about }]): Card => ({
    picture: pictures.create(piece),
    title,
    about,
    isCurrent: piece === layer.pieceIn(state),
    attributes: { "data-piece": piece },
    choose() {
      // A piece that is chosen here is there to be watched, so a pause ends.
      link.send({ type: "play", playing: true });
      link.send({ type: "set", values: { [layer.key("piece")]: piece } });
    },
  }));
  showCards("Pieces", "pieces", cards);
}

/** Opens the dialog for choosing a parameter's picture. */
export function pickPicture(
  context: FieldContext,
  key: string,
  label: string,
  declared: MediaParam,
  state: PlayerState,
): void {
  const { link, sourcePictures } = context;
  const options = mediaOptions(declared, state).map(({ text, value }): Card => ({
    picture: sourcePictures.create(pictureIdOf(value, state)),
    title: text,
    isCurrent: value === state.values[key],
    choose: () => link.send({ type: "set", values: { [key]: value } }),
  }));
  const adder = (name: IconName, title: string, choose: () => void): Card => ({
    picture: createPicture(icon(name)),
    title,
    attributes: { "data-adds": name },
    choose,
  });
  showCards(label, "sources", [
    ...options,
    adder("plus", "Add a picture or clip", () => context.chooseFile(key, declared)),
    ...(takesFolder(key) ? [adder("folder", "Add a folder", () => context.chooseFolder(key))] : []),
  ]);
}
