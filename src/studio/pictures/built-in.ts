/** URLs by `piece`, `piece.preset` and `source.NAME`. None is fetched until it is on screen. */
export const builtInPictures = new Map(
  Object.entries(
    import.meta.glob<string>("../../../media/{gallery/*.jpg,presets/*.webp}", {
      query: "?url&no-inline",
      import: "default",
      eager: true,
    }),
  ).map(([path, url]) => [path.replace(/^.*\/|(\.jpg|\.\w+\.webp)$/g, ""), url]),
);
