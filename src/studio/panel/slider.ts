import {
  type BaseInputParams,
  connectValues,
  createPlugin,
  createValue,
  type InputBindingPlugin,
  NumberTextController,
  numberFromUnknown,
  parseNumber,
  SliderController,
  SliderTextView,
  ValueMap,
  writePrimitive,
} from "@tweakpane/core";
import type { TpPluginBundle } from "tweakpane";
import type { NumberParam } from "../../sketch/params/param.ts";
import { nudge, positionOf, valueAt } from "../../sketch/params/slider.ts";
import { clamp } from "../../math/scalar.ts";
import { withPoint } from "../../math/numbers.ts";

/** How many hundredths of the slider each key moves. */
const KEYS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -100,
  End: 100,
};

const format = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));

/** Tweakpane's own slider is linear only. This one follows a parameter's scale, beside its real value. */
const plugin: InputBindingPlugin<number, number, BaseInputParams & { declared: NumberParam }> = createPlugin({
  id: "parameter-slider",
  type: "input",
  accept: (value, { declared }) =>
    typeof value === "number" && declared
      ? { initialValue: value, params: { declared: declared as NumberParam } }
      : null,
  binding: {
    reader: () => numberFromUnknown,
    writer: () => writePrimitive,
    constraint: ({ params: { declared } }) => ({
      constrain: (value) =>
        clamp(declared.kind === "int" ? Math.round(value) : value, declared.min, declared.max),
    }),
  },
  controller({ document, params: { declared }, value, viewProps }) {
    const { min, max } = declared;
    const position = createValue(0);
    connectValues({
      primary: value,
      secondary: position,
      forward: (real) => positionOf(declared, real),
      backward: (_, place) => valueAt(declared, place),
    });
    // With a key scale of 0 these two leave the keys to the listeners below.
    const slider = new SliderController(document, {
      props: ValueMap.fromObject({ keyScale: 0, min: 0, max: 1 }),
      value: position,
      viewProps,
    });
    const text = new NumberTextController(document, {
      parser: (typed) => parseNumber(withPoint(typed.trim())),
      props: ValueMap.fromObject({ formatter: format, keyScale: 0, pointerScale: (max - min) / 500 }),
      value,
      viewProps,
    });

    const track = slider.view.trackElement;
    const announce = (): void => void (track.ariaValueNow = String(value.rawValue));
    Object.assign(track, { role: "slider", ariaValueMin: String(min), ariaValueMax: String(max) });
    value.emitter.on("change", announce);
    announce();

    // A seed's range is too wide for a slider, so it gets only the text field and the arrow keys.
    const counted = max - min > 1e9;
    const step = (amount: number): number =>
      counted ? value.rawValue + amount : nudge(declared, value.rawValue, amount);
    const view = counted
      ? text.view
      : new SliderTextView(document, { sliderView: slider.view, textView: text.view });
    const onKey = (event: KeyboardEvent): void => {
      const hundredths = event.target === track || /^Arrow(Up|Down)/.test(event.key) ? KEYS[event.key] : 0;
      if (!hundredths) return;
      event.preventDefault();
      const last = event.type === "keyup";
      const moved = last ? value.rawValue : step(hundredths * (event.shiftKey ? 10 : 1));
      value.setRawValue(moved, { forceEmit: last, last });
    };
    view.element.addEventListener("keydown", onKey);
    view.element.addEventListener("keyup", onKey);
    return { value, view, viewProps };
  },
});

export const sliderPlugin: TpPluginBundle = { id: plugin.id, plugin };
