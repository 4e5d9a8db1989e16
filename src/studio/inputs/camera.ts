import type { FolderApi } from "tweakpane";
import { param } from "../../sketch/params/param.ts";
import { defaultValues } from "../../sketch/params/settings.ts";
import { button, element } from "../dom.ts";
import type { SectionContext } from "./context.ts";
import { devicePicker } from "./menus.ts";
import { addToFolder } from "../panel/folder.ts";

/** The still room counts for little, and the map is warm enough to keep up with someone walking past. */
const FOLLOWING = { "sample.by": "motion", "sample.floor": 0.03, "sample.contrast": 1, "heat.level": 0.65 };

/** The camera or video behind the `live` source. */
export function fillCamera(folder: FolderApi, context: SectionContext): void {
  const goLive = (): void => void ("source" in context.state.values && context.set({ source: "live" }));
  addToFolder(folder, devicePicker(context, "camera", [["default", "Default camera"]], goLive));
  const mirror = param.boolean(true, {
    when: ({ camera }) => camera !== "file",
    help: "Shows visitors as a mirror would.",
  });
  context.inputField(folder, "mirror", mirror);

  const use = button(goLive, { title: "Makes the camera or the video the source." }, "Use as source");
  const follow = button(
    () => {
      const defaults = defaultValues(context.sketch);
      const usual = Object.fromEntries(Object.keys(FOLLOWING).map((key) => [key, defaults[key]]));
      context.set(follow.ariaPressed === "true" ? usual : { source: "live", ...FOLLOWING });
    },
    { title: "Samples by motion, and keeps the map warm enough to follow." },
    "Follow motion",
  );
  context.watch(({ values }) => {
    use.disabled = follow.disabled = !("source" in values);
    use.ariaPressed = String(values.source === "live");
    follow.ariaPressed = String(values.source === "live" && values["sample.by"] === "motion");
  });
  addToFolder(folder, element("div", { class: "switches" }, use, follow));
  context.statusLine(folder, "camera", "It is on only while the source is live.");
}
