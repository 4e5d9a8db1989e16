import "./inputs.css";
import { addAnimateSection, type AnimateActions } from "../animate/section.ts";
import { fillCamera } from "./camera.ts";
import { fillMidi } from "./midi.ts";
import { fillSound } from "./sound.ts";
import { Kit, type SectionOptions } from "./kit.ts";

/** Adds the panel's Inputs and Animate sections. They start closed, and stay as they are from piece to piece. */
export function addSections(parent: HTMLElement, options: SectionOptions): AnimateActions {
  const kit = new Kit(options);
  const [inputs, say] = kit.section(parent, "inputs");
  kit.folder(inputs, "MIDI", fillMidi);
  kit.folder(inputs, "OSC", (folder) =>
    kit.statusLine(
      folder,
      "osc",
      "Start with somscape --osc 9000, then send /somscape/param/KEY and a value.",
    ),
  );
  kit.folder(inputs, "sound", fillSound);
  kit.folder(inputs, "camera", fillCamera);
  const names = { midi: "MIDI", osc: "OSC", sound: "sound", camera: "camera" } as const;
  kit.hear("status", ({ status }) =>
    say(
      Object.entries(names).map(
        ([key, name]) => status[key as keyof typeof names]?.startsWith("Off:") === false && name,
      ),
    ),
  );
  const actions = addAnimateSection(parent, kit);
  kit.post({ type: "ask" });
  options.link.send({ type: "report" });
  return actions;
}
