import { jsonFile, listFiles, writeFiles } from "./files.ts";

type SettingsGroup = "inputs" | "output";
type StoredSettings = Record<string, unknown>;

// Each setting has a file of its own, such as settings/output.size.json. Two studios on one folder can then change
// different settings without undoing each other's changes.

const CHANNEL = "somscape-settings";
const stored: Record<SettingsGroup, StoredSettings> = { inputs: {}, output: {} };
const watchers: Record<SettingsGroup, (() => void)[]> = { inputs: [], output: [] };
let channel: BroadcastChannel | undefined;
let changes = 0;

function apply(group: SettingsGroup, values: StoredSettings): void {
  const next = { ...stored[group], ...values };
  if (JSON.stringify(next) === JSON.stringify(stored[group])) return;
  stored[group] = next;
  changes++;
  for (const watcher of watchers[group]) watcher();
}

async function load(): Promise<void> {
  const before = changes;
  const files = Object.entries(await listFiles("settings"));
  if (changes !== before) return load();
  for (const group of Object.keys(stored) as SettingsGroup[]) {
    const own = files.filter(([name, value]) => name.startsWith(`${group}.`) && value !== null);
    apply(group, Object.fromEntries(own.map(([name, value]) => [name.split(".")[1], value])));
  }
}

/** Reads the settings in the work folder, and follows the changes that other windows and other studios make. */
export function openSettings(): Promise<void> {
  channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }: MessageEvent<[SettingsGroup, StoredSettings]>) => apply(...data);
  addEventListener("focus", load);
  return load();
}

/** A group's settings, unchecked. */
export const storedSettings = (group: SettingsGroup): StoredSettings => stored[group];

/** Calls `watcher` now, and after each change to a group in any window. */
export function watchSettings(group: SettingsGroup, watcher: () => void): void {
  watchers[group].push(watcher);
  watcher();
}

export async function storeSettings(group: SettingsGroup, values: StoredSettings): Promise<void> {
  const files = Object.entries(values).map(([key, value]) =>
    jsonFile(`settings/${group}.${key}.json`, value),
  );
  const written = writeFiles(...files);
  apply(group, values);
  channel?.postMessage([group, values]);
  await written;
}
