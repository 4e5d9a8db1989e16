import { preparePicture } from "./import/index.ts";
import type { Media } from "../sources/media.ts";
import { fetchBytes } from "./fetch-bytes.ts";

const urls = import.meta.glob<string>("../../media/*.{png,otf}", {
  query: "?url",
  import: "default",
  eager: true,
});

const files = Object.entries(urls).map(([path, url]) => {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return { id: name.slice(0, -4), name, kind: name.endsWith(".png") ? "picture" : "font", url } as const;
});

/** The pictures and the font that come with the program. None is fetched until it is loaded. */
export const bundledMedia: readonly (Omit<Media, "bytes"> & { readonly url: string })[] = files;

const loading = new Map<string, Promise<Media>>();

async function fetchBundled(id: string): Promise<Media> {
  const file = files.find((each) => each.id === id);
  if (!file)
    throw new Error(`"${id}" is not bundled. These are: ${files.map((each) => each.id).join(", ")}.`);
  const { name, kind, url } = file;
  const refusal = `Cannot fetch the bundled "${name}". Check that the server is still running.`;
  const media: Media = { id, name, kind, bytes: await fetchBytes(url, "default", refusal) };
  if (kind === "picture") await preparePicture(media);
  return media;
}

/** Fetches a bundled file once, and decodes a picture off the main thread. A failure can be tried again. */
export function loadBundled(id: string): Promise<Media> {
  const media = loading.get(id) ?? fetchBundled(id);
  loading.set(id, media);
  media.catch(() => loading.delete(id));
  return media;
}
