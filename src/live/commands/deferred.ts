import { BEATS_PER_BAR } from "../../composition/globals.ts";
import type { Command } from "../link.ts";
import type { Player } from "../player/player.ts";

/** If a command must wait, a function that says when it is due. */
function waitOf(player: Player, command: Command): (() => boolean) | undefined {
  // A map that is saved must be the trained one.
  if (command.type === "save" || command.type === "file") return player.catchUp && (() => !player.catchUp);
  const wait = player.composition.globals["cue.wait"];
  if (command.type !== "set" || !("cue" in command.values) || wait === "no") return undefined;
  const count = (): number => Math.floor(player.composition.beat / (wait === "bar" ? BEATS_PER_BAR : 1));
  const start = count();
  const isDue = (): boolean => !player.playing || player.faulted || !!player.replay || count() !== start;
  return isDue() ? undefined : isDue;
}

/** Commands that wait for the player to reach some point. They hold up no other command. */
export class Deferred {
  readonly #waiting = new Map<Command, () => boolean>();
  readonly #released = new WeakSet<Command>();

  constructor(private readonly player: Player) {}

  /** Keeps a command if it must wait, and says whether it has. */
  keeps(command: Command): boolean {
    const isDue = !this.#released.has(command) && waitOf(this.player, command);
    if (isDue) this.#waiting.set(command, isDue);
    return Boolean(isDue);
  }

  /** Forgets the cues that are waiting, and says whether there were any. */
  dropCues(): boolean {
    const cues = [...this.#waiting.keys()].filter(({ type }) => type === "set");
    for (const cue of cues) this.#waiting.delete(cue);
    return cues.length > 0;
  }

  /** Removes and returns the commands that are now due, in the order in which they came. */
  takeDue(): Command[] {
    const due = [...this.#waiting].flatMap(([command, isDue]) => (isDue() ? [command] : []));
    for (const command of due) {
      this.#waiting.delete(command);
      this.#released.add(command);
    }
    return due;
  }
}
