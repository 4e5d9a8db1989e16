/** The settings that make a piece as small as it can well be, and keep it on the CPU. */
export function smallest({ params, isFine }) {
  const sizes = Object.entries(params).filter(([, { kind, restart }]) => kind === "int" && restart);
  const least = ({ min, default: usual }) => Math.min(Math.max(min, 8), usual);
  return {
    ...Object.fromEntries(sizes.map(([key, each]) => [key, least(each)])),
    ...(isFine && { backend: "cpu" }),
  };
}
