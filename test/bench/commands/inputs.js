/** A CSV of columns in five blurred groups, and the group's name. */
export function table(rows, columns = 8) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const each = (make) => Array.from({ length: columns }, (_, column) => make(column));
  const centers = Array.from({ length: 5 }, () => each(() => 100 * random()));
  const lines = Array.from({ length: rows }, (_, row) => {
    const cells = centers[row % 5].map((center) => (center + 20 * (random() + random())).toFixed(2));
    return `${cells.join()},group ${row % 5}`;
  });
  return `${each((column) => `size ${column}`).join()},group\n${lines.join("\n")}\n`;
}

export const playlist = (entries) =>
  `version: 1\nplay:\n${Array.from({ length: entries }, (_, i) => `  - { piece: weave, seed: ${i} }\n`).join("")}`;
