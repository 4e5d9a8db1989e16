/** The state of each input, in a few words. */
export type InputStatus = Partial<Record<"midi" | "osc" | "sound" | "camera", string>>;
