import { homedir } from "node:os";
import { join } from "node:path";
import which from "which";

const PACKAGE_MANAGERS = {
  "apt-get": { install: ["install", "-y"], root: true },
  dnf: { install: ["install", "-y"], root: true },
  pacman: { install: ["-S", "--noconfirm"], root: true },
  zypper: { install: ["install", "-y"], root: true },
  apk: { install: ["add"], root: true },
  brew: { install: ["install"], root: false },
  winget: { install: ["install"], root: false },
};

/** A program that somscape uses but does not ship. */
export interface Program {
  readonly title: string;
  /** The environment variable that names it. */
  readonly setting: string;
  /** Names on the PATH and usual places, best first. */
  readonly candidates: readonly string[];
  /** What each package manager calls it; `other` stands for the rest. */
  readonly packages: { readonly other: string } & { readonly [M in keyof typeof PACKAGE_MANAGERS]?: string };
  readonly website: string;
}

const { PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": PROGRAMFILES_X86 } = process.env;

export const BROWSER: Program = {
  title: "Chrome, Chromium or Edge",
  setting: "SOMSCAPE_BROWSER",
  candidates: [
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
    "/opt/google/chrome/chrome",
    "/opt/microsoft/msedge/msedge",
    "/snap/bin/chromium",
    ...["Google Chrome", "Chromium", "Microsoft Edge"].flatMap((app) =>
      ["/", homedir()].map((folder) => join(folder, "Applications", `${app}.app`, "Contents", "MacOS", app)),
    ),
    ...[
      "Google/Chrome/Application/chrome",
      "Chromium/Application/chrome",
      "Microsoft/Edge/Application/msedge",
    ].flatMap((app) =>
      [PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA].flatMap((folder) =>
        folder ? join(folder, `${app}.exe`) : [],
      ),
    ),
  ],
  packages: { other: "chromium", brew: "google-chrome", winget: "Google.Chrome" },
  website: "https://www.google.com/chrome",
};

const HOMEBREW = [process.env.HOMEBREW_PREFIX ?? "/opt/homebrew", "/usr/local"];

export const FFMPEG: Program = {
  title: "ffmpeg",
  setting: "SOMSCAPE_FFMPEG",
  // Of Homebrew's two builds only ffmpeg-full encodes HAP, and it is never put on the PATH.
  candidates: [
    ...HOMEBREW.map((prefix) => `${prefix}/opt/ffmpeg-full/bin/ffmpeg`),
    "ffmpeg",
    ...HOMEBREW.map((prefix) => `${prefix}/bin/ffmpeg`),
  ],
  packages: { other: "ffmpeg", brew: "ffmpeg-full", dnf: "ffmpeg-free", winget: "Gyan.FFmpeg" },
  website: "https://ffmpeg.org/download.html",
};

const locate = (name: string): string | undefined => which.sync(name, { nothrow: true }) ?? undefined;

export const hasHomebrew = (): boolean => locate("brew") !== undefined;

/** The program's path, if it is installed. A setting that names no program is an error. */
export function findProgram({ setting, candidates }: Program): string | undefined {
  const chosen = process.env[setting];
  if (!chosen) return candidates.map(locate).find(Boolean);
  const path = locate(chosen);
  if (!path)
    throw new Error(`${setting} is set to "${chosen}", which is not a program. Correct it or unset it.`);
  return path;
}

/** The commands that install a program with this system's package manager; none if it has no known one. */
export function installCommands({ packages }: Program): string[][] {
  const manager = (Object.keys(PACKAGE_MANAGERS) as (keyof typeof PACKAGE_MANAGERS)[]).find(locate);
  if (!manager) return [];
  const { install, root } = PACKAGE_MANAGERS[manager];
  const run = root && process.getuid?.() !== 0 ? ["sudo", manager] : [manager];
  const refresh = manager === "apt-get" ? [[...run, "update"]] : [];
  return [...refresh, [...run, ...install, packages[manager] ?? packages.other]];
}

/** The program's path, or an error that says what needs it and how to install it. */
export function needProgram(program: Program, purpose: string): string {
  const path = findProgram(program);
  if (path) return path;
  const commands = installCommands(program).map((command) => command.join(" "));
  const how = commands.length > 0 ? `with:\n  ${commands.join(" && ")}` : `from ${program.website}`;
  throw new Error(
    `${purpose} needs ${program.title}, which was not found. Install it ${how}\n` +
      `If you have it already, set ${program.setting} to its path.`,
  );
}
