import { clamp } from "../../math/scalar.ts";
import type { Media } from "../../sources/media.ts";

/** What a parameter can hold. */
export type Value = number | string | boolean;
/** Values by parameter key. */
export type Values = Readonly<Record<string, Value>>;

/** What any parameter may declare. */
export interface ParamOptions {
  /** The name on the panel; by default the key, spaced out. */
  readonly label?: string;
  /** One line for the tooltip and the reference. */
  readonly help?: string;
  /** Changing it starts the piece again, because `setup` reads it. */
  readonly restart?: boolean;
  /** The media parameter whose file this describes. The studio keeps it under a preset, and resets it for a new file. */
  readonly belongsTo?: string;
  /** One of the few controls that show before any folder is opened. */
  readonly featured?: boolean;
  /** The control shows only while this is true. */
  readonly when?: (values: Values) => boolean;
}

/** The range of a numeric parameter. */
export interface RangeOptions extends ParamOptions {
  readonly min: number;
  readonly max: number;
  /** A "log" slider moves in equal ratios, and needs a `min` above 0. A "cubic" one is finest near its `min`. */
  readonly scale?: "linear" | "log" | "cubic";
}

export type NumberParam = RangeOptions & { readonly kind: "number" | "int"; readonly default: number };
export type BooleanParam = ParamOptions & { readonly kind: "boolean"; readonly default: boolean };
export type ColorParam = ParamOptions & { readonly kind: "color"; readonly default: string };
export type TextParam = ParamOptions & { readonly kind: "text"; readonly default: string };
export type TriggerParam = ParamOptions & { readonly kind: "trigger"; readonly default: boolean };
export type ChoiceParam<Option extends string = string> = ParamOptions & {
  readonly kind: "choice";
  readonly default: Option;
  readonly options: readonly Option[];
  /** What else may be typed, beside the options. */
  readonly other?: { readonly example: string; accepts(text: string): boolean };
};
export type MediaParam = ParamOptions & {
  readonly kind: "media";
  readonly default: string;
  readonly accepts: Media["kind"];
  /** Values that name no file, such as "none" or "fractal". */
  readonly options: readonly string[];
};

/** One declaration, which drives the panel, the URL, the scene file, `--set` and the reference. */
export type Param =
  NumberParam | BooleanParam | ColorParam | TextParam | TriggerParam | ChoiceParam | MediaParam;
/** Declarations by key. */
export type Params = Readonly<Record<string, Param>>;
/** The values of some declarations, each with its own type. */
export type ValuesOf<P extends Params> = { readonly [Key in keyof P]: P[Key]["default"] };

function isShape(text: string): boolean {
  const [, width, height] = /^(\d{1,5}(?:\.\d{1,4})?):(\d{1,5}(?:\.\d{1,4})?)$/.exec(text) ?? [];
  return +width / +height >= 1 / 20 && +width / +height <= 20;
}

/** Declares a sketch's parameters. */
export const param = {
  /** A slider. */
  number: (value: number, range: RangeOptions): NumberParam => ({ kind: "number", default: value, ...range }),
  /** A slider of whole numbers. */
  int: (value: number, range: RangeOptions): NumberParam => ({ kind: "int", default: value, ...range }),
  /** A checkbox. */
  boolean: (value: boolean, more?: ParamOptions): BooleanParam => ({
    kind: "boolean",
    default: value,
    ...more,
  }),
  /** A color, written `#rrggbb`. */
  color: (value: string, more?: ParamOptions): ColorParam => ({ kind: "color", default: value, ...more }),
  /** A line of text. */
  text: (value: string, more?: ParamOptions): TextParam => ({ kind: "text", default: value, ...more }),
  /** A button: true for the one tick after it is pressed. */
  trigger: (more?: ParamOptions): TriggerParam => ({ kind: "trigger", default: false, ...more }),
  /** One of a few words. */
  choice: <const Option extends string>(
    value: NoInfer<Option>,
    options: readonly Option[],
    more?: ParamOptions & Pick<ChoiceParam, "other">,
  ): ChoiceParam<Option> => ({ kind: "choice", default: value, options, ...more }),
  /** Proportions such as `16:9`: one of `options`, or any that is typed. */
  shape: (value: string, options: readonly string[], more?: ParamOptions): ChoiceParam =>
    param.choice(value, options, {
      other: { example: "any shape from 1:20 to 20:1, such as 48:9", accepts: isShape },
      ...more,
    }),
  /** The id of a picture, font or table, or one of `options`. */
  media: (value: string, more: ParamOptions & Pick<MediaParam, "accepts" | "options">): MediaParam => ({
    kind: "media",
    default: value,
    ...more,
  }),
};

/** The longest text that a parameter holds. */
export const MAX_TEXT = 2000;
const WORDS: Readonly<Record<string, boolean>> = {
  true: true,
  on: true,
  yes: true,
  1: true,
  false: false,
  off: false,
  no: false,
  0: false,
};

/**
 * Reads a value as typed in a URL or a flag, or stored in a file. A number outside its range is refused, or with
 * `clamps` moved to the nearest end.
 */
export function readValue(key: string, declared: Param, given: Value, clamps = false): Value {
  const text = String(given).trim();
  const word = text.toLowerCase();
  const refuse = (wanted: string): never => {
    throw new Error(`${key} must be ${wanted}, not "${text.slice(0, 60)}".`);
  };
  switch (declared.kind) {
    case "number":
    case "int": {
      const { min, max } = declared;
      const whole = declared.kind === "int";
      const number = text === "" ? NaN : Number(text);
      const clamped = clamp(whole ? Math.round(number) : number, min, max);
      const fits = Number.isFinite(number) && (clamps || clamped === number);
      return fits ? clamped : refuse(`a ${whole ? "whole " : ""}number from ${min} to ${max}`);
    }
    case "boolean":
    case "trigger":
      return Object.hasOwn(WORDS, word) ? WORDS[word] : refuse("true or false");
    case "color": {
      const digits = /^#?([\da-f]{6}|[\da-f]{3})$/.exec(word)?.[1] ?? refuse("a color such as #c81e3c");
      return `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
    }
    case "choice":
      if (declared.other?.accepts(word)) return word;
      return (
        declared.options.find((option) => option.toLowerCase() === word) ??
        refuse(
          `one of ${declared.options.join(", ")}${declared.other ? `, or ${declared.other.example}` : ""}`,
        )
      );
    case "media":
      return declared.options.includes(word) ? word : text || refuse(`the name of a ${declared.accepts}`);
    case "text":
      return String(given).length <= MAX_TEXT ? String(given) : refuse(`at most ${MAX_TEXT} characters`);
  }
}

/** The default of each declaration. */
export function defaultsOf(params: Params): Values {
  return Object.fromEntries(Object.entries(params).map(([key, declared]) => [key, declared.default]));
}

/** Whether a value is a file's id: it belongs to a media parameter, and is not one of its `options`. */
export const namesFile = (declared: Param | undefined, value: Value): boolean =>
  declared?.kind === "media" && !declared.options.includes(String(value));
