import type { Composition } from "../../composition/composition.ts";
import { DEFAULT_STRAY, SEED_AND_MOMENT } from "../../export/variations/breed.ts";
import { findRelatives, lockableKeys } from "../../export/variations/relatives.ts";
import { type Link, onState } from "../../live/link.ts";
import { messageOf } from "../../math/message.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import { openScene } from "../../media/open-scene.ts";
import type { SavedScene } from "../../formats/scene/scene-file.ts";
import { fullLabelOf } from "../../sketch/params/label.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import { pixelSize } from "../../sources/bounds.ts";
import { button, element, iconButton } from "../dom.ts";
import "./sheet.css";
import { TILES, Tiles } from "./tiles.ts";

/** The long side of a tile, in pixels. */
const TILE_SIDE = 512;

export interface SheetOptions {
  /** `copy` gives what is on screen now. */
  readonly link: Link & { copy(): Promise<SavedScene> };
  readonly loader: MediaLoader;
  readonly stage: HTMLElement;
}

/**
 * Makes the sheet of variations, and gives the function that opens or closes it. It is no dialog: the piece plays on
 * beside it, and the keys work.
 */
export function createSheet({ link, loader, stage }: SheetOptions): () => void {
  const locks = new Set<string>();
  let parentPiece: string | undefined;
  let [breeding, size] = [new AbortController(), { width: 1, height: 1 }];
  const tiles = new Tiles(async ({ saved: tile }) => {
    // The cues, the bin and the keyframes may have changed since the tile was bred.
    const { globals, media } = await link.copy();
    const files = new Map([...tile.media, ...media].map((file) => [file.id, file]));
    const saved = { ...tile, globals, media: [...files.values()] };
    link.send({ type: "open", saved });
    void breedFrom(saved);
  });
  const stray = element("input", {
    type: "range",
    min: "0.05",
    max: "1",
    step: "0.05",
    value: String(DEFAULT_STRAY),
  });
  const lockList = element("fieldset", { class: "locks" });
  const status = element("p", { role: "status" });
  const undo = (): void => {
    link.send({ type: "undo" });
    void breedFrom();
  };
  const controls = element(
    "div",
    { class: "breeding" },
    element(
      "header",
      {},
      element("h2", {}, "Variations"),
      button(() => breedFrom(), {}, "More"),
      iconButton("undo", "Undo, and vary that", undo),
      iconButton("close", "Close", toggle),
    ),
    status,
    element("label", { title: "How far the relatives stray from the present work." }, "Stray", stray),
    lockList,
  );
  const sheet = element(
    "section",
    { class: "variations", "aria-label": "Variations", hidden: true },
    controls,
    tiles.element,
  );
  controls.addEventListener("change", () => breedFrom());
  addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && !sheet.hidden && !document.querySelector("dialog[open]") && toggle(),
  );
  onState(link, ({ piece }) => {
    // Another piece has been chosen.
    if (!sheet.hidden && piece !== (parentPiece ?? piece)) void breedFrom();
  });
  stage.after(sheet);

  function listLocks(parent: Composition): void {
    const keys = [...SEED_AND_MOMENT, ...lockableKeys(parent)];
    // The same list is left alone, so that it keeps the focus.
    if (lockList.dataset.keys === (lockList.dataset.keys = keys.join())) return;
    const boxes = keys.map((key) => {
      const box = element("input", { type: "checkbox", checked: locks.has(key) });
      box.addEventListener("change", () => locks[box.checked ? "add" : "delete"](key));
      return element("label", {}, box, fullLabelOf(key, paramsOf(parent.run.sketch)[key]));
    });
    lockList.replaceChildren(element("legend", {}, "Lock"), ...boxes);
  }

  function stop(): void {
    breeding.abort();
    parentPiece = undefined;
    tiles.clear();
  }

  /** Fills the sheet with relatives of a scene, or else of what is on screen. */
  async function breedFrom(saved?: SavedScene): Promise<void> {
    stop();
    const { signal } = (breeding = new AbortController());
    [sheet.ariaBusy, status.textContent] = ["true", "Choose one to take it, and to breed the next sheet."];
    try {
      const parent = await openScene(loader, { saved: saved ?? (await link.copy()) });
      if (signal.aborted) return;
      parentPiece = parent.run.piece;
      listLocks(parent);
      const seed = Math.floor(Math.random() * 0x1_0000_0000);
      const request = {
        count: TILES,
        stray: stray.valueAsNumber,
        locks: [...locks],
        seed,
        size,
        quick: true,
      };
      for await (const relative of findRelatives(parent, request, signal))
        if (!signal.aborted) tiles.add(relative);
      if (signal.aborted) return;
      tiles.sort();
      if (tiles.count < TILES)
        status.textContent = "The rest were blank, or too alike. Stray further, or lock less.";
    } catch (error) {
      if (signal.aborted) return;
      status.textContent = messageOf(error);
    }
    sheet.ariaBusy = "false";
  }

  function toggle(): void {
    const opens = sheet.hidden !== false;
    if (opens) size = pixelSize({ width: stage.clientWidth, height: stage.clientHeight }, TILE_SIDE);
    document.body.style.setProperty("--tile-aspect", String(size.width / size.height));
    document.body.classList.toggle("varying", opens);
    sheet.hidden = !opens;
    if (opens) void breedFrom();
    else stop();
  }
  return toggle;
}
