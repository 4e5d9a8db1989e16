import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import which from "which";
import { PACKAGE_ROOT } from "../../src/server/server.ts";
import { temporaryFolder } from "./command.js";

const find = (name) => which.sync(name, { nothrow: true, path: `${process.env.PATH}:/usr/sbin` });

/** The programs that a farm on this machine needs and does not have. */
export const missingPrograms = ["sshd", "ssh", "ssh-keygen", "parallel", "rsync", "pgrep"].filter(
  (name) => !find(name),
);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function childrenOf(pid) {
  try {
    return execFileSync("pgrep", ["-P", String(pid)], { encoding: "utf8" })
      .trim()
      .split("\n")
      .map(Number);
  } catch {
    return [];
  }
}

async function startServer(folder, name) {
  const home = join(folder, name);
  const port = await freePort();
  mkdirSync(home);
  const config = [
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${folder}/key`,
    `AuthorizedKeysFile ${folder}/key.pub`,
    "PidFile none",
    "StrictModes no",
    "PasswordAuthentication no",
    "KbdInteractiveAuthentication no",
    "PermitUserRC no",
    `SetEnv HOME=${home} PATH=${folder}:${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`,
    `ForceCommand cd && eval "$SSH_ORIGINAL_COMMAND"`,
  ];
  writeFileSync(`${home}.conf`, config.join("\n"));
  const server = spawn(find("sshd"), ["-D", "-e", "-f", `${home}.conf`], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  /** Drops its connections and stops listening, as a machine that is switched off does. */
  const end = () => {
    if (server.killed) return;
    server.kill("SIGSTOP");
    const sessions = childrenOf(server.pid);
    server.kill("SIGKILL");
    for (const pid of sessions) process.kill(pid, "SIGKILL");
  };
  onTestFinished(end);
  const [line] = await once(createInterface(server.stderr), "line");
  if (!line.includes("listening")) throw new Error(`sshd did not start: ${line}`);
  /** The jobs that it has started. */
  const jobs = () =>
    readFileSync(join(home, "started"), { encoding: "utf8", flag: "a+" }).match(/\d+\.job/g) ?? [];
  return { name, port, home, end, jobs };
}

/** Starts an ssh server on loopback for each name, with keys and homes of their own. `env` points Parallel at them. */
export async function startHosts(...names) {
  const folder = temporaryFolder();
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", join(folder, "key")]);
  const script = `#!/bin/sh\necho "$@" >> ~/started\nexec node '${join(PACKAGE_ROOT, "dist/cli.js")}' "$@"\n`;
  writeFileSync(join(folder, "somscape"), script, { mode: 0o755 });
  // Run as root, sshd insists on this empty folder, which is otherwise made when the system's own server starts.
  if (process.getuid() === 0) mkdirSync("/run/sshd", { recursive: true });

  const hosts = await Promise.all(names.map((name) => startServer(folder, name)));
  const config = [
    ...hosts.map(({ name, port }) => `Host ${name}\nPort ${port}`),
    "Host *\nHostName 127.0.0.1\nHostKeyAlias farm\nBatchMode yes\nIdentitiesOnly yes\nIdentityAgent none",
    `IdentityFile ${folder}/key\nUserKnownHostsFile ${folder}/known`,
  ];
  writeFileSync(join(folder, "known"), `farm ${readFileSync(join(folder, "key.pub"), "utf8")}`);
  writeFileSync(join(folder, "config"), config.join("\n"));
  return { hosts, env: { PARALLEL_SSH: `ssh -F ${folder}/config`, PARALLEL_HOME: folder } };
}
