import type { FolderApi } from "tweakpane";
import { param, type Value, type Values } from "../../sketch/params/param.ts";
import { defaultValues } from "../../sketch/params/settings.ts";
import { button, element } from "../dom.ts";
import type { SectionContext } from "./context.ts";
import { devicePicker } from "./menus.ts";
import { addToFolder } from "../panel/folder.ts";

/** The ways to follow visitors, by their `sample.by`. */
const FOLLOWERS = [
  [
    "presence",
    "Hold visitors",
    "Whoever differs from the empty room holds the map for as long as they stand there.",
  ],
  ["motion", "Follow motion", "Whoever moves pulls the map toward them."],
];

/** The room is hardly sampled. A piece that cannot keep up by itself is kept warm enough to follow a walker. */
const following = (by: Value, values: Values): Values => ({
  "sample.by": by,
  "sample.floor": 0.03,
  "sample.contrast": 1,
  ...(!values["source.follow"] && { "heat.level": 0.65 }),
});

/** The camera or video behind the `live` source. */
export function fillCamera(folder: FolderApi, context: SectionContext): void {
  const goLive = (): void => void ("source" in context.state.values && context.set({ source: "live" }));
  addToFolder(folder, devicePicker(context, "camera", [["default", "Default camera"]], goLive));
  const mirror = param.boolean(true, {
    when: ({ camera }) => camera !== "file",
    help: "Shows visitors as a mirror would.",
  });
  context.inputField(folder, "mirror", mirror);

  /** The last source that was not live, and the values from before it followed visitors. */
  let [source, before]: [Value | undefined, Values] = [undefined, {}];
  const isFollowing = (): boolean => followers.some(({ ariaPressed }) => ariaPressed === "true");
  const stopFollowing = (): Values => {
    const { values } = context.state;
    const earlier = { ...defaultValues(context.sketch), ...before };
    // A control that the artist has moved since stays where it is.
    const unmoved = Object.entries(following(values["sample.by"], values)).filter(
      ([key, value]) => values[key] === value,
    );
    return Object.fromEntries(unmoved.map(([key]) => [key, earlier[key]]));
  };
  const use = button(
    () => {
      if (use.ariaPressed !== "true") return goLive();
      const stopped = isFollowing() && stopFollowing();
      context.set({ ...stopped, source: source ?? defaultValues(context.sketch).source });
    },
    { title: "Makes the camera or the video the source, or goes back to the last one." },
    "Use as source",
  );
  const followers: HTMLButtonElement[] = FOLLOWERS.map(([by, label, title], i) =>
    button(
      () => {
        if (followers[i].ariaPressed === "true") return context.set(stopFollowing());
        if (!isFollowing()) before = context.state.values;
        context.set({ source: "live", ...following(by, context.state.values) });
      },
      { title },
      label,
    ),
  );
  const relearn = button(
    () => context.set({ "sample.relearn": true }),
    { title: "Takes what the camera sees now to be the empty room." },
    "Learn the room",
  );
  context.watch(({ values }) => {
    const isLive = values.source === "live";
    if (!isLive) source = values.source ?? source;
    for (const each of [use, ...followers]) each.disabled = !("source" in values);
    use.ariaPressed = String(isLive);
    FOLLOWERS.forEach(([by], i) => (followers[i].ariaPressed = String(isLive && values["sample.by"] === by)));
    relearn.disabled = values["sample.by"] !== "presence";
  });
  addToFolder(folder, element("div", { class: "switches" }, ...followers));
  addToFolder(folder, element("div", { class: "switches" }, use, relearn));
  context.statusLine(folder, "camera", "It is on only while the source is live.");
}
