import { escapeUTF8 } from "entities";

/** What to start at login. */
export interface LoginItem {
  /** The program and its arguments. */
  readonly command: readonly string[];
  readonly folder: string;
  readonly environment: Readonly<Record<string, string>>;
}

interface System {
  /** How to put the file to work. */
  readonly advice: string;
  write(job: LoginItem): string;
}

// Each starts the command again if it fails, and leaves it stopped if it was stopped on purpose.

const percents = (text: string): string => text.replaceAll("%", "%%");

function systemd({ command: [program, ...args], folder, environment }: LoginItem): string {
  const quote = (text: string): string => `"${percents(text).replace(/["\\]/g, "\\$&")}"`;
  const words = [program, ...args.map((arg) => arg.replaceAll("$", "$$$$"))];
  return [
    "[Unit]",
    "Description=somscape show",
    "After=graphical-session.target",
    "StartLimitIntervalSec=0",
    "",
    "[Service]",
    // This one takes no quotes. The slash keeps a last space or backslash from being read as syntax.
    `WorkingDirectory=${percents(folder)}/`,
    ...Object.entries(environment).map(([name, value]) => `Environment=${quote(`${name}=${value}`)}`),
    `ExecStart=${words.map(quote).join(" ")}`,
    "Restart=on-failure",
    "RestartSec=3",
    "KillMode=mixed",
    "",
    "[Install]",
    "WantedBy=default.target",
    "",
  ].join("\n");
}

function launchd({ command, folder, environment }: LoginItem): string {
  const string = (text: string): string => `<string>${escapeUTF8(text)}</string>`;
  const variables = Object.entries(environment).map(([name, value]) => `<key>${name}</key>${string(value)}`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>somscape.show</string>
  <key>ProgramArguments</key>
  <array>
    ${command.map(string).join("\n    ")}
  </array>
  <key>WorkingDirectory</key>${string(folder)}
  <key>EnvironmentVariables</key><dict>${variables.join("")}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ProcessType</key><string>Interactive</string>
  <key>LimitLoadToSessionType</key><string>Aqua</string>
</dict>
</plist>
`;
}

function windows({ command, folder, environment }: LoginItem): string {
  // A doubled quote is one quote to the program, and keeps cmd.exe from seeing the rest as unquoted.
  const quote = (text: string): string =>
    `"${percents(text)
      .replace(/\\+(?="|$)/g, "$&$&")
      .replaceAll('"', '""')}"`;
  return [
    "@echo off",
    "chcp 65001 >nul",
    "setlocal DisableDelayedExpansion",
    ...Object.entries(environment).map(([name, value]) => `set "${name}=${percents(value)}"`),
    ":again",
    `pushd "${percents(folder)}" || goto wait`,
    `${command.map(quote).join(" ")} && exit /b`,
    "popd",
    ":wait",
    "timeout /t 3 /nobreak >nul",
    "goto again",
    "",
  ].join("\r\n");
}

export const SYSTEMS = {
  systemd: {
    write: systemd,
    advice:
      "Save this as ~/.config/systemd/user/somscape.service, then run: systemctl --user enable --now somscape",
  },
  launchd: {
    write: launchd,
    advice: "Save this as ~/Library/LaunchAgents/somscape.show.plist. It starts at the next login.",
  },
  windows: {
    write: windows,
    advice: "Save this as somscape.cmd, in UTF-8, in the folder that Win+R and shell:startup opens.",
  },
} satisfies Record<string, System>;

/** A path that outlasts an upgrade. Homebrew and Snap delete each version's folder, and keep a link to the newest. */
const lasting = (path: string): string =>
  path.replace(/\/Cellar\/([^/]+)\/[^/]+\//, "/opt/$1/").replace(/^(\/snap\/[^/]+)\/\d+\//, "$1/current/");

/** The file that starts a job at login. */
export function autostartFile(system: keyof typeof SYSTEMS, job: LoginItem): string {
  const odd = [...job.command, job.folder, ...Object.values(job.environment)].find((text) =>
    /\p{Cc}/u.test(text),
  );
  if (odd)
    throw new Error(`A start-at-login file cannot hold a line break or a tab, as in ${JSON.stringify(odd)}.`);
  const [program, ...args] = job.command;
  return SYSTEMS[system].write({ ...job, command: [lasting(program), ...args] });
}
