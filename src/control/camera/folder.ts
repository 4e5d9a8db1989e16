import type { FolderApi } from "tweakpane";
import { param } from "../../engine/param.ts";
import { button, element } from "../dom.ts";
import type { Kit } from "../inputs/kit.ts";
import { devicePicker } from "../inputs/menus.ts";
import { addToFolder } from "../panel/folder.ts";

/** The least heat at which a map keeps up with someone walking past. */
const LIMBER = 0.25;

/** The camera or video behind the `live` source. */
export function fillCamera(folder: FolderApi, kit: Kit): void {
  const goLive = (): void => void ("source" in kit.state.values && kit.set({ source: "live" }));
  addToFolder(folder, devicePicker(kit, "camera", [["default", "Default camera"]], goLive));
  const mirror = param.boolean(true, {
    when: ({ camera }) => camera !== "file",
    help: "Shows visitors as a mirror would.",
  });
  kit.rigField(folder, "mirror", mirror);

  const use = button(goLive, { title: "Makes the camera or the video the source." }, "Use as source");
  const follow = button(
    () => {
      const heat = Math.max(LIMBER, Number(kit.state.values["heat.level"]));
      kit.set(
        follow.ariaPressed === "true"
          ? { "sample.by": "even" }
          : { source: "live", "sample.by": "motion", "heat.level": heat },
      );
    },
    { title: "Samples by motion, and keeps the map warm enough to follow." },
    "Follow motion",
  );
  kit.watch(({ values }) => {
    use.disabled = follow.disabled = !("source" in values);
    use.ariaPressed = String(values.source === "live");
    follow.ariaPressed = String(values.source === "live" && values["sample.by"] === "motion");
  });
  addToFolder(folder, element("div", { class: "switches" }, use, follow));
  kit.statusLine(folder, "camera", "It is on only while the source is live.");
}
