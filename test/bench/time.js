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

/** Runs Node, and gives its seconds by the clock and of processor, and its peak megabytes, with any browser and ffmpeg. */
export async function timeNode(args, cwd) {
  const start = performance.now();
  const child = spawn(
    "bash",
    ["--norc", "-c", '"$@" >/dev/null && times', "bash", process.execPath, ...args],
    { cwd },
  );
  const seen = new Map();
  let megabytes = 0;
  const timer = setInterval(() => {
    const now = family(child.pid);
    for (const { pid, cpu } of now) seen.set(pid, cpu);
    megabytes = Math.max(megabytes, sum(now.map((each) => each.megabytes)));
  }, 150);
  const [times, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ]);
  clearInterval(timer);
  if (code !== 0) throw new Error(stderr);
  // The shell's count is exact, but lacks those of a browser's processes that nobody waited for.
  const waited = [...times.matchAll(/(\d+)m([\d.]+)s/g)]
    .slice(2)
    .map(([, minutes, seconds]) => 60 * minutes + Number(seconds));
  return {
    wall: (performance.now() - start) / 1000,
    cpu: Math.max(sum(waited), sum([...seen.values()])),
    megabytes,
  };
}
