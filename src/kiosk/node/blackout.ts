import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeFailure } from "../../server/failure.ts";
import type { ShowLog } from "./log.ts";

/** Whether a show is blacked out. A file in its state folder says so, so that no crash or restart lifts it. */
export class Blackout {
  #on: boolean;
  readonly #path: string;

  constructor(
    folder: string,
    private readonly log: Pick<ShowLog, "note" | "fault">,
  ) {
    this.#path = join(folder, "blackout");
    this.#on = existsSync(this.#path);
    if (this.#on) log.fault("The show is still blacked out. Lift the blackout on the status page.");
  }

  get on(): boolean {
    return this.#on;
  }

  set(on: boolean): void {
    if (on === this.#on) return;
    this.#on = on;
    this.log.note(on ? "Blacked out." : "The blackout is lifted.");
    try {
      if (on) writeFileSync(this.#path, "", { flush: true });
      else rmSync(this.#path, { force: true });
    } catch (error) {
      this.log.fault(`Cannot store the blackout: ${describeFailure(error)}.`);
    }
  }
}
