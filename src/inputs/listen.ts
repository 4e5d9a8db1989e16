import type { Sketches } from "../sketch/sketch.ts";
import { camera } from "./camera/input.ts";
import { type Link, onState } from "../live/link.ts";
import { midi } from "./midi/input.ts";
import { osc } from "./osc/input.ts";
import { sound } from "./sound/input.ts";
import { ControllerState } from "./controller-state.ts";
import { joinBus } from "./bus.ts";
import { type Input, mayReturn, reasonOf } from "./input.ts";
import { type InputSettings, storedInputs } from "./settings.ts";
import type { InputStatus } from "./status.ts";

const INPUTS: Readonly<Record<keyof InputStatus, Input>> = { midi, osc, sound, camera };
const LOCK = "somscape-inputs";
/** The browser has no event for a device that another program lets go, nor for every one that is plugged in. */
const RETRY_MS = 3000;

interface OpenInput {
  readonly wanted: string;
  readonly end: AbortController;
  /** Why it has failed. */
  reason?: string;
}

/**
 * Opens the input devices for a player. Only the window that holds a lock uses them. A window takes the lock when it
 * starts or gains the focus, unless `defers` says otherwise, and the next one gets it when that closes.
 */
export function listenToInputs(
  link: Link,
  sketches: Sketches,
  defers = async () => false,
  inputs: InputSettings = storedInputs,
): void {
  const controller = new ControllerState(link, sketches);
  const opened = new Map<keyof InputStatus, OpenInput>();
  const status: InputStatus = {};
  let holding = false;
  const post = joinBus(({ type }) => {
    if (holding && type === "ask") post({ type: "status", status });
    if (type === "retry") update(true);
  });
  const setStatus = (name: keyof InputStatus, words?: string): void => {
    status[name] = words;
    if (holding) post({ type: "status", status });
  };

  const tryAgain = (): void => update(true);

  function open(name: keyof InputStatus, wanted: string, known?: string): void {
    const now: OpenInput = { wanted, end: new AbortController() };
    const { signal } = now.end;
    const fail = (error: unknown): void => {
      if (signal.aborted) return;
      now.end.abort();
      // Not before: listening starts two of the browser's processes, which take 50 MB.
      navigator.mediaDevices.addEventListener("devicechange", tryAgain);
      const reason = (now.reason = reasonOf(error));
      setStatus(name, `Off: ${reason}.`);
      if (reason !== known)
        post({ type: "problem", text: `${INPUTS[name].title} is off: ${reason}. The piece goes on.` });
      if (mayReturn(error))
        setTimeout(() => opened.get(name) === now && open(name, wanted, reason), RETRY_MS);
    };
    opened.set(name, now);
    INPUTS[name]
      .open({
        controller,
        inputs,
        signal,
        post,
        fail,
        status: (words) => signal.aborted || setStatus(name, words),
      })
      .catch(fail);
  }

  function update(retry = false): void {
    for (const name of Object.keys(INPUTS) as (keyof InputStatus)[]) {
      const asked = holding && INPUTS[name].wanted({ controller, inputs });
      const wanted = asked ? JSON.stringify(asked) : undefined;
      const last = opened.get(name);
      if (wanted === last?.wanted && !(retry && last?.reason)) continue;
      last?.end.abort();
      opened.delete(name);
      setStatus(name);
      if (wanted) open(name, wanted, wanted === last?.wanted ? last.reason : undefined);
    }
  }

  let queued = new AbortController();
  function request(steal: boolean): void {
    queued.abort();
    const { signal } = (queued = new AbortController());
    const hold = (): Promise<never> => {
      holding = true;
      update();
      return new Promise(() => {});
    };
    navigator.locks.request(LOCK, steal ? { steal } : { signal }, hold).catch(({ name }: Error) => {
      if (signal.aborted) return;
      // A frame that is denied storage is denied locks, and has no other window to share with.
      if (name === "SecurityError") return void hold();
      holding = false;
      update();
      // Only a stolen lock is waited for again. WebKit refuses a closing page's every request at once.
      if (name === "AbortError") request(false);
    });
  }
  const take = async (): Promise<void> => {
    const steal = !(await defers());
    if (!holding) request(steal);
  };

  inputs.watch(update);
  onState(link, () => update());
  addEventListener("focus", take);
  link.send({ type: "report" });
  void take();
}
