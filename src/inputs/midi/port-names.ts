type Port = Pick<MIDIPort, "id" | "name">;

/** Windows puts a number such as "2- " before a name, which changes with the socket that is used. */
const modelOf = ({ name }: Port): string => (name ?? "MIDI").replace(/^\d+- /, "");
const prefixOf = ({ name }: Port): number => Number(/^(\d+)- /.exec(name ?? "")?.[1] ?? 1);

/**
 * The name that each port's mappings go by, keyed by its id, which changes when it is plugged in again. Devices of
 * one model are "Knobs", "Knobs (2)" and so on, and each keeps its name from `before` while it stays plugged in.
 */
export function namePorts(ports: readonly Port[], before: ReadonlyMap<string, string>): Map<string, string> {
  const names = new Map([...before].filter(([id]) => ports.some((port) => port.id === id)));
  for (const port of ports.filter(({ id }) => !names.has(id)).sort((a, b) => prefixOf(a) - prefixOf(b))) {
    const candidates = ports.map((_, i) => (i === 0 ? modelOf(port) : `${modelOf(port)} (${i + 1})`));
    names.set(
      port.id,
      candidates.find((name) => ![...names.values()].includes(name))!,
    );
  }
  return names;
}
