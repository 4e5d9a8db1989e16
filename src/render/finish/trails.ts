// A trail is the strongest of a moment's echoes at each pixel, each faded by its age. Fading keeps the order of any two
// levels and ends at nothing. So adding each new echo to the last result gives exactly what drawing them all again does.

import type { Echo, Moment } from "../../sketch/run/moment.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Passes, Target } from "./passes.ts";

/** On paper it is the ink that trails, and on a dark ground the light. `strength` turns a color into that, and back. */
export const FADE = `
uniform bool onPaper;

vec4 strength(vec4 color) {
  return onPaper ? vec4(color.a - color.rgb, color.a) : color;
}

// An exponential that is lowered so as to reach 0 at an age of 0.97.
vec4 faded(vec4 strengths, float age) {
  return max((strengths + 0.4) * exp(-1.29 * age) - 0.4, 0.0);
}`;

const ADD = `${FADE}
uniform sampler2D picture, trail;
uniform float age;

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  result = max(strength(texelFetch(picture, at, 0)), faded(texelFetch(trail, at, 0), age));
}`;

/** Draws an echo, and says whether its ground is light. */
export type DrawEcho = (echo: Moment) => Promise<{ canvas: HTMLCanvasElement; onPaper: boolean }>;

/** The echoes of one run, as one picture. */
export class TrailBuffer {
  target?: Target;
  onPaper = false;
  /** The echoes in the target, oldest first. */
  echoes: readonly Echo[] = [];
  /** Says what else the target depends on: its size, its tile and whether it has a ground. */
  #place = "";
  #flips = 0;

  constructor(
    private readonly passes: Passes,
    private readonly name: string,
  ) {}

  /** How many of these echoes, from the oldest on, the target holds. It is 0 if the target has to be drawn again. */
  holds(echoes: readonly Echo[]): number {
    const last = this.echoes.at(-1);
    const count = echoes.findIndex(({ moment }) => moment === last?.moment) + 1;
    const isSame = (echo: Echo, i: number): boolean => {
      const had = this.echoes.at(i - count);
      const [age, was] = [echoes[count - 1].clock - echo.clock, last!.clock - (had?.clock ?? 0)];
      return had?.moment === echo.moment && Math.abs(age - was) < 1e-9;
    };
    return echoes.slice(0, count).every(isSame) ? count : 0;
  }

  /** Brings the target up to a moment's trail. */
  async update(
    { trail, loop }: Moment,
    echoes: readonly Echo[],
    place: string,
    draw: DrawEcho,
  ): Promise<void> {
    const held = place === this.#place ? this.holds(echoes) : 0;
    [this.#place, this.echoes] = [place, []];
    for (let i = held; i < echoes.length; i++) {
      const { clock, ticks, moment } = echoes[i];
      const then = loop && { ...loop, at: loop.at - (trail!.ticks - ticks) / TICK_RATE };
      const { canvas, onPaper } = await draw({ ...moment(), loop: then });
      const { texture: picture } = this.passes.upload(canvas);
      const goesOn = i > 0 && onPaper === this.onPaper;
      const uniforms = goesOn
        ? { trail: this.target!.texture, age: clock - echoes[i - 1].clock }
        : { trail: picture, age: 1 };
      this.target = this.passes.run(`${this.name} ${++this.#flips % 2}`, canvas, ADD, {
        ...uniforms,
        picture,
        onPaper,
      });
      this.onPaper = onPaper;
    }
    this.echoes = echoes;
  }
}
