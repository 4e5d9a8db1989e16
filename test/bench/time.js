import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";

/** A process and all its descendants. Their memory counts shared pages once. Linux only. */
function family(pid) {
  const read = (file) => readFileSync(`/proc/${pid}/${file}`, "utf8");
  try {
    const [user, system] = read("stat").split(") ").at(-1).split(" ").slice(11);
    const megabytes = /^Pss:\s+(\d+)/m.exec(read("smaps_rollup"))[1] / 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => read(`task/${task}/children`).match(/\d+/g) ?? [],
    );
    return [{ pid, cpu: (Number(user) + Number(system)) / 100, megabytes }, ...children.flatMap(family)];
  } catch {
    // It has just ended.
    return [];
  }
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Watches some processes and their descendants. The function that it returns ends that, and gives their use since. */
export function watchProcesses(pids, everyMs = 150) {
  const before = new Map(pids.flatMap(family).map(({ pid, cpu }) => [pid, cpu]));
  const seen = new Map();
  let megabytes = 0;
  function look() {
    const now = pids.flatMap(family);
    for (const { pid, cpu } of now) seen.set(pid, cpu - (before.get(pid) ?? 0));
    megabytes = Math.max(megabytes, sum(now.map((each) => each.megabytes)));
  }
  const timer = setInterval(look, everyMs);
  return () => {
    clearInterval(timer);
    look();
    return { cpu: sum([...seen.values()]), megabytes };
  };
}

/** Runs Node, and gives its seconds by the clock and of processor, and its peak megabytes, with any browser and ffmpeg. */
export async function timeNode(args, cwd) {
  const start = performance.now();
  const child = spawn(
    "bash",
    ["--norc", "-c", '"$@" >/dev/null && times', "bash", process.execPath, ...args],
    { cwd },
  );
  const stop = watchProcesses([child.pid]);
  const [times, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  const { cpu, megabytes } = stop();
  if (code !== 0) throw new Error(stderr);
  // The shell's count is exact, but lacks those of a browser's processes that nobody waited for.
  const waited = [...times.matchAll(/(\d+)m([\d.]+)s/g)]
    .slice(2)
    .map(([, minutes, seconds]) => 60 * minutes + Number(seconds));
  return {
    wall: (performance.now() - start) / 1000,
    cpu: Math.max(sum(waited), cpu),
    megabytes,
  };
}
