import type { FolderApi } from "tweakpane";
import { globalParams } from "../../composition/globals.ts";
import { catalog } from "../../media/catalog.ts";
import { frameParams } from "../../sketch/view.ts";
import { actionButton } from "../controls/dock.ts";
import { element } from "../dom.ts";
import { onState } from "../../live/link.ts";
import { addField } from "../panel/field.ts";
import { addFolder, addStatus, addToFolder, createPane } from "../panel/folder.ts";
import { createBin } from "./bin.ts";
import type { PerformContext } from "./context.ts";
import { createCues } from "./cues.ts";
import { addOutput, addViews } from "./output.ts";
import { createTakes, lengthOf } from "./takes.ts";

/** The panel's section for playing live. It starts closed, and stays as it is from piece to piece. */
export function createPerformSection(context: PerformContext): HTMLElement {
  const { link, actions } = context;
  const container = element("div", { class: "perform" });
  const section = addFolder(createPane(container), "perform");
  keepStatus(section, context);

  const master = addField(section, "master", frameParams.master, context);
  onState(link, (state) => master.show(state));
  const buttons = (["blackout", "freeze", "scatter"] as const).map((name) => {
    const made = actionButton(link, actions, name, actions[name].label);
    if (name in globalParams) onState(link, ({ globals }) => (made.ariaPressed = String(globals[name])));
    return made;
  });
  addToFolder(section, element("div", { class: "switches" }, ...buttons));

  addToFolder(addFolder(section, "cues"), createCues(context));
  addToFolder(addFolder(section, "bin"), createBin(context));
  addToFolder(addFolder(section, "takes"), createTakes(context));
  addOutput(addFolder(section, "output"), context);
  if (catalog.listing.views) addViews(addFolder(section, "views"), context);
  return container;
}

/** Shows beside the title whatever changes the output, such as a blackout, even while the section is closed. */
function keepStatus(section: FolderApi, { link, outputSettings }: PerformContext): void {
  const status = addStatus(section);
  const words: Record<string, string | false | undefined> = {};
  const say = (news: typeof words): void => status(Object.values(Object.assign(words, news)));
  onState(link, ({ globals, values }) =>
    say({
      dark: (globals.blackout === true && "blackout") || (values.master === 0 && "master at 0"),
      still: globals.freeze === true && "frozen",
    }),
  );
  outputSettings.watch(() =>
    say({
      card: outputSettings.values.testCard === true && "test card",
      limiter: !outputSettings.values.limiter && "no limiter",
    }),
  );
  link.listen((report) => {
    if (report.type !== "progress") return;
    const { take } = report;
    say({
      take: take && `${take.length === undefined ? "●" : "replay"} ${lengthOf(take.ticks)}`,
    });
  });
}
