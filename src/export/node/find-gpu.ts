import type { RenderSubject } from "../protocol.ts";
import { WEBGPU } from "../../server/browser.ts";
import { mayHaveGpu, NoGraphics } from "../../server/graphics.ts";
import { NoGpu, type RenderPage } from "./page.ts";

/** Browser flags to try, and whether the piece is moved to the CPU. */
interface Attempt {
  readonly args: readonly string[];
  readonly onCpu?: boolean;
  readonly warning?: string;
}

const ATTEMPTS: readonly Attempt[] = [
  { args: [] },
  ...(process.platform === "linux" && mayHaveGpu() ? [{ args: WEBGPU.hardware }] : []),
  { args: [], onCpu: true, warning: "There is no GPU here, so the piece runs on the CPU, at its full size." },
  { args: WEBGPU.software, warning: "There is no GPU here, so WebGPU runs in software, which is very slow." },
];

/**
 * Gives a function that opens pages, and finds WebGPU if their subject needs it. The first page makes each attempt in turn,
 * and later ones start from the one that worked.
 */
export function withWebGpuSearch(
  open: (subject: RenderSubject, args: readonly string[]) => Promise<RenderPage>,
  warn: (text: string) => void,
): (subject: RenderSubject) => Promise<RenderPage> {
  let first = 0;
  return async (subject) => {
    // Stored weights need the back end that they were made on, and a flag is obeyed.
    const mayMove =
      !subject.take && !(subject.sceneFile && subject.carryOn) && !("backend" in subject.settings);
    for (let i = first; ; i++) {
      const { args, onCpu, warning } = ATTEMPTS[i];
      if (onCpu && !mayMove) continue;
      try {
        const settings = { ...subject.settings, ...(onCpu && { backend: "cpu" }) };
        const page = await open({ ...subject, settings }, args);
        if (warning && i > first) warn(warning);
        first = i;
        return page;
      } catch (error) {
        const tryNext = error instanceof NoGpu || (error instanceof NoGraphics && args.length > 0);
        if (!tryNext || i === ATTEMPTS.length - 1) throw error;
      }
    }
  };
}
