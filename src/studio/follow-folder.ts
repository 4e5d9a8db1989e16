import { onState } from "../live/link.ts";
import type { Messages } from "./messages.ts";
import type { SharedPlayer } from "./output/shared-player.ts";
import type { Listing } from "../formats/listing.ts";
import { catalog } from "../media/catalog.ts";
import { standIn } from "../media/sketch-version.ts";

/** Sends each change in the artist's folder to the player, and shows faults until they are mended. Call it before the controls listen. */
export function followFolder(link: SharedPlayer, messages: Messages): void {
  const { changes } = catalog.listing;
  if (!changes) return;
  const shown = new Map<string, () => void>();
  onState(link, ({ versions, faults }) => {
    // The player may be in another window, and the controls must be those of the versions that it plays.
    for (const [id, hash] of Object.entries(versions)) {
      const sketch = catalog.versions.get(hash) ?? catalog.sketches.get(id) ?? standIn(id, faults.join(" "));
      catalog.sketches.set(id, sketch);
    }
    for (const [text, remove] of shown) if (!faults.includes(text) && shown.delete(text)) remove();
    for (const text of faults) if (!shown.has(text)) shown.set(text, messages.fault(text));
  });

  let queue = Promise.resolve();
  let latest: Listing | undefined;
  // This window's own player hears nothing while another one plays.
  link.watch(() => link.isOwner && latest && link.send({ type: "revise", listing: latest }));
  new EventSource(changes).onmessage = ({ data }: MessageEvent<string>) => {
    const listing = JSON.parse(data) as Listing;
    queue = queue.then(async () => {
      const fresh = listing.pieces.filter(({ id, fault }) => !fault && !catalog.sketches.has(id));
      await Promise.allSettled(listing.pieces.map((piece) => catalog.version(piece)));
      link.send({ type: "revise", listing: (latest = listing) });
      for (const { file } of fresh) messages.note(`${file} is now among the pieces.`);
    });
  };
}
