import type { FolderApi } from "tweakpane";
import type { Param, Values } from "../../sketch/params/param.ts";
import { type Sketch, type Sketches } from "../../sketch/sketch.ts";
import { messageOf } from "../../math/message.ts";
import type { Actions } from "../controls/actions.ts";
import { button, element } from "../dom.ts";
import { onState, type PlayerState } from "../../live/link.ts";
import type { Messages } from "../messages.ts";
import { addField } from "../panel/field.ts";
import type { FieldContext } from "../panel/media-field.ts";
import { labelOf } from "../../sketch/params/label.ts";
import { addFolder, addStatus, addToFolder, createPane } from "../panel/folder.ts";
import { joinBus, type InputMessage } from "../../inputs/bus.ts";
import { storedInputs, type InputValues } from "../../inputs/settings.ts";
import type { InputStatus } from "../../inputs/status.ts";
import { sketchOf } from "../../sketch/run/scene.ts";

export interface SectionOptions extends FieldContext {
  readonly sketches: Sketches;
  readonly messages: Messages;
  readonly actions: Actions;
}

/** The state and the helpers that the Inputs and Animate sections share. */
export class SectionContext {
  readonly inputs = storedInputs;
  readonly #bus = new EventTarget();
  readonly post = joinBus((message) =>
    this.#bus.dispatchEvent(new MessageEvent(message.type, { data: message })),
  );
  state!: PlayerState;

  constructor(readonly options: SectionOptions) {
    onState(options.link, (state) => (this.state = state));
    this.on("problem", ({ text }) => options.messages.problem(text));
  }

  /** The piece that is playing, with the parameters of its layers. */
  get sketch(): Sketch {
    return sketchOf(this.options.sketches, this.state);
  }

  on<Type extends InputMessage["type"]>(
    type: Type,
    listener: (message: InputMessage & { type: Type }) => void,
  ): void {
    this.#bus.addEventListener(type, (event) => listener((event as MessageEvent).data));
  }

  /** Calls `watcher` with the state now, if there is one yet, and with each new one. */
  watch(watcher: (state: PlayerState) => void): void {
    onState(this.options.link, watcher);
    if (this.state) watcher(this.state);
  }

  set(values: Values, gesture?: number): void {
    this.options.link.send({ type: "set", values, gesture });
  }

  readonly showError = (error: unknown): void => this.options.messages.problem(messageOf(error));

  /** Adds a closed section to the panel, and returns it with a function that sets its status. */
  section(parent: HTMLElement, name: string): [FolderApi, (words: (string | false)[]) => void] {
    const container = parent.appendChild(element("div", { class: "perform inputs" }));
    const folder = addFolder(createPane(container), name);
    return [folder, addStatus(folder)];
  }

  /** A folder that is filled only once it is opened, or is sent the event "fill". */
  folder(parent: FolderApi, name: string, fill: (folder: FolderApi, context: SectionContext) => void): void {
    const folder = addFolder(parent, name);
    const { element: made } = folder;
    made.addEventListener("fill", () => fill(folder, this), { once: true });
    made.firstElementChild!.addEventListener("click", () => made.dispatchEvent(new Event("fill")), true);
  }

  /** The control for a global parameter. */
  globalField(folder: FolderApi, key: string, declared: Param): void {
    const label = declared.label ?? labelOf(key.split(".").at(-1)!);
    const field = addField(folder, key, { ...declared, label }, this.options);
    this.watch((state) => field.show({ ...state, values: state.globals }));
  }

  /** The control for one of the input settings. */
  inputField(folder: FolderApi, key: keyof InputValues, declared: Param): void {
    const { inputs } = this;
    const field = addField(folder, key, declared, {
      ...this.options,
      link: { send: (command) => command.type === "set" && inputs.set(command.values), listen() {} },
    });
    inputs.watch(() => field.show({ ...this.state, values: inputs.values as unknown as Values }));
  }

  /** A line with an input's status, or else `idle`. After a failure it offers another try. */
  statusLine(folder: FolderApi, name: keyof InputStatus, idle = ""): void {
    const line = element("p", { class: "line" });
    const again = button(() => this.post({ type: "retry" }), {}, "Try again");
    const show = (words = idle): void => {
      line.replaceChildren(...(words ? [words] : []), ...(words.startsWith("Off:") ? [again] : []));
    };
    show();
    this.on("status", ({ status }) => show(status[name]));
    this.post({ type: "ask" });
    addToFolder(folder, line);
  }
}
