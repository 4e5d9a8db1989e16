import { layOut } from "../../export/variations/looks.ts";
import type { Relative } from "../../export/variations/relatives.ts";
import { button, element } from "../dom.ts";

export const TILES = 12;
const ACROSS = 3;

/** The grid of a sheet's tiles. */
export class Tiles {
  readonly element = element("div", { class: "tiles" });
  #shown: { readonly relative: Relative; readonly button: HTMLElement }[] = [];
  #cells: Uint32Array = new Uint32Array();

  constructor(private readonly onChoose: (relative: Relative) => void) {}

  get count(): number {
    return this.#shown.length;
  }

  clear(): void {
    for (const { relative } of this.#shown.splice(0)) relative.tile.close();
    this.element.replaceChildren();
  }

  /** Puts a new tile in the free cell that suits it best. The others stay, so that none slips from under the pointer. */
  add(relative: Relative): void {
    const { tile, saved } = relative;
    const canvas = element("canvas", { width: String(tile.width), height: String(tile.height) });
    canvas.getContext("2d")!.drawImage(tile, 0, 0);
    const label = `Variation ${this.count + 1}, seed ${saved.scene.seed}`;
    const made = button(() => this.onChoose(relative), { "aria-label": label }, canvas);
    this.#shown.push({ relative, button: made });
    this.#place((other) => other !== made);
    this.element.append(made);
  }

  /** Lays all the tiles out afresh, but for one that is under the pointer or has the focus. */
  sort(): void {
    this.#place((each) => each.matches(":hover, :focus"));
  }

  #place(stays: (button: HTMLElement) => boolean): void {
    if (this.count === 0) return;
    const pins = this.#shown.flatMap((each, i) => (stays(each.button) ? [[i, this.#cells[i]] as const] : []));
    const looks = this.#shown.map(({ relative }) => relative.look);
    this.#cells = layOut(looks, { across: ACROSS, cells: TILES, pins });
    this.#cells.forEach((cell, i) => {
      this.#shown[i].button.style.translate = `${100 * (cell % ACROSS)}% ${100 * Math.floor(cell / ACROSS)}%`;
    });
  }
}
