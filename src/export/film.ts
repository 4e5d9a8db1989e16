import { smoothstep } from "../math/scalar.ts";
import { TICK_RATE, ticksOf } from "../sketch/clock.ts";
import { startHeat, stepHeat } from "../sketch/heat/heat.ts";
import { closeLoop, type Moment } from "../sketch/run/moment.ts";
import { leadingClip } from "../sketch/run/playing-clip.ts";
import type { Run } from "../sketch/run/run.ts";
import type { Values } from "../sketch/params/param.ts";
import { Replay, type Score, type Winners } from "../composition/replay.ts";
import type { Composition } from "../composition/composition.ts";
import { resumeSnapshot } from "../formats/scene/resume.ts";
import { decodeState, encodeState } from "../sketch/run/state.ts";
import type { Shot } from "../render/shot.ts";
import { LoopTrail } from "./loop-trail.ts";

/** A loop opens on a piece that has cooled this far: formed, and still on the move. */
const LOOP_HEAT = 0.15;
/** Seconds played before a loop, so that it never goes back to the blank start. */
const LOOP_LEAD = 3;
/** The share of a loop spent going back, and the most seconds that this takes. */
const [RETURN_SHARE, MAX_RETURN] = [0.55, 8];
/** The most seconds to wait for a piece to cool. */
const MAX_WAIT = 60;

/** The first second, from `earliest` on, at which a piece left alone is this cool and not warming. */
export function secondsToCool(values: Values, level: number, earliest = 0): number {
  const heat = startHeat();
  const rate = TICK_RATE * Number(values["time.speed"] ?? 1);
  let tick = 0;
  const waiting = (): boolean =>
    (heat.level > level || heat.goal > 0) && tick < earliest * rate + MAX_WAIT * TICK_RATE;
  if (!("heat.level" in values)) return earliest;
  for (; tick < earliest * rate || waiting(); tick++) stepHeat(heat, values, false);
  return tick / rate;
}

/**
 * The second at which a loop's stretch begins, when the artist has not chosen one. A loop that holds all of a clip
 * begins with the clip, so that it stays in step with music that was cut to it.
 */
function loopStart(run: Run, { frames, fps }: Shot): number {
  const seconds = frames / fps;
  const playing = leadingClip(run);
  // Pieces that keep up with a clip start cold, and have no opening to wait for.
  if (playing && [run, ...run.layers.values()].every(({ world }) => world.heat.level === 0)) return 0;
  const formed = secondsToCool(run.values, LOOP_HEAT, seconds + LOOP_LEAD) - seconds;
  const turn = playing ? playing.span.length / playing.speed : Infinity;
  return turn <= seconds + 1 / fps ? turn * Math.ceil(formed / turn) : formed;
}

/**
 * The moment that each frame of a shot shows. It depends on the frame's number alone, not on which frames
 * came before, so any range of frames is exactly that range of the whole.
 *
 * A loop plays one stretch of the piece. It opens on the state at that stretch's end, and eases from there
 * back into the stretch, so that its last frame leads into its first by an ordinary step.
 */
export class Film {
  /** Called after each step, of a loop's second playing too. */
  onStep?: (composition: Composition) => void;
  readonly #start: number;
  /** Where a loop's cycles open, in seconds: at their beginning, unless the artist chose the moment. */
  readonly #opens: number;
  readonly #origin: {
    readonly snapshot: Uint8Array;
    readonly composition: Composition;
    readonly score?: Score;
  };
  readonly #winners: Winners = new Map();
  readonly #trailSeconds: number;
  readonly #loopTrail = new LoopTrail((ticks) => this.#returned((ticks * this.shot.fps) / TICK_RATE));
  #main: Replay;
  /** In a loop's opening: the same piece, one loop further on. */
  #ahead: Replay | undefined;

  /** Films a copy of `origin` from its present tick on. */
  constructor(
    origin: Replay,
    readonly shot: Shot,
  ) {
    const { composition, score } = origin;
    const { run } = composition;
    const choose = shot.loop && run.tick === 0;
    const at = shot.at ?? (choose ? loopStart(run, shot) : 0);
    this.#start = composition.tick + ticksOf(at);
    this.#origin = {
      snapshot: composition.snapshot(),
      composition,
      score: score?.filmedFrom?.(this.#start) ?? score,
    };
    this.#opens = choose && shot.at === undefined ? 0 : this.#tick(shot.frames) / TICK_RATE;
    this.#trailSeconds = Number(run.values["finish.trails"]) / Number(run.values["time.speed"]);
    this.#main = this.#fork(this.#origin.snapshot);
  }

  /** The composition's tick at the first frame. */
  get start(): number {
    return this.#tick(0);
  }

  /** What is being filmed, as far as it has been played. */
  get composition(): Composition {
    return this.#main.composition;
  }

  /** Skips as far toward a frame as the score allows. Await it before `reach`. */
  async approach(frame: number): Promise<void> {
    const tick = Math.floor(this.#tick(frame));
    if (tick >= this.#main.tick) await this.#main.approach(tick);
  }

  /** Fetches a score's events up to a frame's end. Await it before `moment`. */
  async load(frame: number): Promise<void> {
    await this.#main.score?.load?.(this.#main.tick, Math.ceil(this.#tick(frame + 1)));
  }

  /** Plays on to a frame without drawing. After each tick it yields the share that is done. */
  *reach(frame: number): Generator<number> {
    const ahead = this.#looksAhead(frame) ? this.#tick(frame + this.shot.frames) : 0;
    const main = this.#main;
    const total = Math.max(ahead, this.#tick(frame)) - main.tick;
    let done = 0;
    for (; main.tick + 1 <= this.#tick(frame); yield ++done / total) main.step();
    if (!ahead) return;
    const further = this.#further();
    for (; further.tick + 1 <= ahead; yield Math.min(1, ++done / total)) further.step();
  }

  /** What a frame shows, or a part of one for motion blur. It is good until the next call. */
  moment(frame: number): Moment {
    const { frames, fps, loop } = this.shot;
    const main = this.#main.momentAt(this.#tick(frame), this.#origin.snapshot);
    if (!loop) return main;
    const returned = this.#returned(frame);
    const end =
      this.#looksAhead(frame) && this.#further().momentAt(this.#tick(frame + frames), this.#origin.snapshot);
    let moment = end && returned < 1 ? closeLoop(end, main, returned) : main;
    // Where the loop is a crossfade, each side has its own trail.
    if (end && moment.fade?.from !== end)
      moment = { ...moment, trail: this.#loopTrail.at((frame * TICK_RATE) / fps, end, main) };
    return { ...moment, loop: { seconds: frames / fps, opens: this.#opens, at: frame / fps } };
  }

  /** Once a frame is reached: bytes from which any copy of this film can go on, if it has not passed that frame. */
  checkpoint(frame: number): Uint8Array | undefined {
    const ahead = this.#looksAhead(frame) ? this.#ahead?.composition : undefined;
    const passed =
      this.#main.tick > this.#tick(frame) || (ahead && ahead.tick > this.#tick(frame + this.shot.frames));
    return passed ? undefined : encodeState([this.#main.composition.snapshot(), ahead?.snapshot() ?? null]);
  }

  /**
   * Once a frame is reached: a checkpoint from which another machine makes the frames up to `to` as this one would.
   * For a piece on the GPU, that means playing on to there and adding the winners.
   */
  async jobCheckpoint(frame: number, to: number, onGpu: boolean): Promise<Uint8Array | undefined> {
    const checkpoint = this.checkpoint(frame);
    if (!checkpoint || !onGpu) return checkpoint;
    const found: Winners = new Map();
    if (this.#looksAhead(frame))
      await this.#further().recordWinners(this.#tick(to + this.shot.frames), found);
    await this.#main.recordWinners(this.#tick(to), found);
    return encodeState([...(decodeState(checkpoint) as unknown[]), found]);
  }

  rewind(): void {
    [this.#main, this.#ahead] = [this.#fork(this.#origin.snapshot), undefined];
  }

  restore(checkpoint: Uint8Array): void {
    const [main, ahead, winners] = decodeState(checkpoint) as [Uint8Array, Uint8Array | null, Winners?];
    for (const [tick, bytes] of winners ?? []) this.#winners.set(tick, bytes);
    this.#main = this.#fork(main);
    this.#ahead = ahead ? this.#fork(ahead) : undefined;
  }

  #tick(frame: number): number {
    const time = this.#start + (frame * TICK_RATE) / this.shot.fps;
    return this.#origin.score?.tickAt?.(time) ?? time;
  }

  /** How far a loop has come back from the end of its stretch, from 0 to 1. */
  #returned(frame: number): number {
    const { frames, fps, loop } = this.shot;
    return loop ? smoothstep(0, Math.min(frames * RETURN_SHARE, MAX_RETURN * fps), frame) : 1;
  }

  /** Whether a frame shows anything of the loop's end: on the way back, or in the trail of that. */
  #looksAhead(frame: number): boolean {
    return this.#returned(frame - this.#trailSeconds * this.shot.fps) < 1;
  }

  #further(): Replay {
    return (this.#ahead ??= this.#fork(this.#main.composition.snapshot()));
  }

  #fork(snapshot: Uint8Array): Replay {
    const { composition, score } = this.#origin;
    const { sketches, library } = composition.run;
    // A job's checkpoint may come from an earlier version.
    const replay = new Replay(resumeSnapshot(snapshot, sketches, library), score, this.#winners);
    replay.onStep = (stepped) => this.onStep?.(stepped);
    return replay;
  }
}
