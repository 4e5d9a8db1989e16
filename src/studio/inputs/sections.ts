import "./inputs.css";
import { addAnimateSection, type AnimateActions } from "../animate/section.ts";
import { fillCamera } from "./camera.ts";
import { fillMidi } from "./midi.ts";
import { fillSound } from "./sound.ts";
import { SectionContext, type SectionOptions } from "./context.ts";

/**
 * Adds the panel's Inputs and Animate sections. They start closed, and stay as they are from piece to piece. It
 * resolves once they know the player's state.
 */
export function addSections(parent: HTMLElement, options: SectionOptions): Promise<AnimateActions> {
  const context = new SectionContext(options);
  const [inputs, setStatus] = context.section(parent, "inputs");
  context.folder(inputs, "MIDI", fillMidi);
  context.folder(inputs, "OSC", (folder) =>
    context.statusLine(
      folder,
      "osc",
      "Start with somscape --osc 9000, then send /somscape/param/KEY and a value.",
    ),
  );
  context.folder(inputs, "sound", fillSound);
  context.folder(inputs, "camera", fillCamera);
  const names = { midi: "MIDI", osc: "OSC", sound: "sound", camera: "camera" } as const;
  context.on("status", ({ status }) =>
    setStatus(
      Object.entries(names).map(
        ([key, name]) => status[key as keyof typeof names]?.startsWith("Off:") === false && name,
      ),
    ),
  );
  const actions = addAnimateSection(parent, context);
  context.post({ type: "ask" });
  const ready = new Promise<AnimateActions>((resolve) => context.watch(() => resolve(actions)));
  options.link.send({ type: "report" });
  return ready;
}
