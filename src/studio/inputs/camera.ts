import type { FolderApi } from "tweakpane";
import { param, type Value, type Values } from "../../sketch/params/param.ts";
import { defaultValues } from "../../sketch/params/settings.ts";
import { button, element } from "../dom.ts";
import type { SectionContext } from "./context.ts";
import { devicePicker } from "./menus.ts";
import { addToFolder } from "../panel/folder.ts";

/** Follow motion: the still background is hardly sampled, and the map is warm enough to keep up with a walker. */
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

  /** The last source that was not live, and the values from before Follow motion. */
  let [source, before]: [Value | undefined, Values] = [undefined, {}];
  const stopFollowing = (): Values => {
    const earlier = { ...defaultValues(context.sketch), ...before };
    // A control that the artist has moved since stays where it is.
    const unmoved = Object.entries(FOLLOWING).filter(([key, value]) => context.state.values[key] === value);
    return Object.fromEntries(unmoved.map(([key]) => [key, earlier[key]]));
  };
  const use = button(
    () => {
      if (use.ariaPressed !== "true") return goLive();
      const stopped = follow.ariaPressed === "true" && stopFollowing();
      context.set({ ...stopped, source: source ?? defaultValues(context.sketch).source });
    },
    { title: "Makes the camera or the video the source, or goes back to the last one." },
    "Use as source",
  );
  const follow = button(
    () => {
      if (follow.ariaPressed === "true") return context.set(stopFollowing());
      before = context.state.values;
      context.set({ source: "live", ...FOLLOWING });
    },
    { title: "Samples by motion, and keeps the map warm enough to follow." },
    "Follow motion",
  );
  context.watch(({ values }) => {
    if (values.source !== "live") source = values.source ?? source;
    use.disabled = follow.disabled = !("source" in values);
    use.ariaPressed = String(values.source === "live");
    follow.ariaPressed = String(values.source === "live" && values["sample.by"] === "motion");
  });
  addToFolder(folder, element("div", { class: "switches" }, use, follow));
  context.statusLine(folder, "camera", "It is on only while the source is live.");
}
