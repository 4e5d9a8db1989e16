import { closeLoop, type Echo, type Moment } from "../sketch/run/moment.ts";

/** The trails of a loop's opening, which show what its earlier frames showed: first its end, then the way back. */
export class LoopTrail {
  /** A surface draws an echo once, for as long as it is the same function. */
  readonly #mixed = new WeakMap<Echo["moment"], Echo["moment"]>();

  /** `returned` is how far the loop has come back, so many ticks into it. */
  constructor(private readonly returned: (ticks: number) => number) {}

  /** The trail so many `ticks` into the loop, given the moments that are mixed there. */
  at(ticks: number, { trail: end }: Moment, { trail: start }: Moment): Moment["trail"] {
    if (!end || !start) return start ?? end;
    const ends = end.echoes.map((echo) => ({
      ...echo,
      clock: echo.clock - end.clock + start.clock,
      ticks: echo.ticks - end.ticks + start.ticks,
    }));
    // Echoes are whole ticks apart, and the loop may not be.
    const opening = start.ticks - ticks - 1e-6;
    const mixed = start.echoes
      .filter((echo) => echo.ticks >= opening)
      .map((echo) => {
        const other = ends.findLast((each) => each.ticks <= echo.ticks + 1e-6);
        const share = this.returned(echo.ticks - opening);
        if (!other || share >= 1) return echo;
        if (!this.#mixed.has(echo.moment))
          this.#mixed.set(echo.moment, () => closeLoop(other.moment(), echo.moment(), share));
        return { ...echo, moment: this.#mixed.get(echo.moment)! };
      });
    return { ...start, echoes: [...ends.filter((echo) => echo.ticks < opening), ...mixed] };
  }
}
