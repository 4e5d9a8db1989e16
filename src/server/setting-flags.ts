/** The flags that set a piece or a scene up. */
export interface SettingOptions {
  readonly folder?: string;
  readonly source?: string;
  readonly preset?: string;
  readonly seed?: string;
  readonly backend?: string;
  readonly set?: readonly string[];
  readonly continue?: boolean;
}

/** The settings that `--source`, `--preset`, `--seed`, `--backend` and `--set` give. */
export function readSettings({
  source,
  preset,
  seed,
  backend,
  set = [],
}: SettingOptions): Record<string, string> {
  const pairs = set.map((pair) => {
    const [, key, value] = /^\s*([^=]+?)\s*=(.*)$/s.exec(pair) ?? [];
    if (!key) throw new Error(`--set takes key=value, not "${pair}".`);
    return [key, value];
  });
  const flags = Object.entries({ source, preset, seed, backend }).filter(([, value]) => value !== undefined);
  const settings: Record<string, string> = Object.fromEntries([...flags, ...pairs]);
  const words = /^text:(.*)$/is.exec(settings.source ?? "")?.[1];
  return words === undefined ? settings : { "text.words": words, ...settings, source: "text" };
}
