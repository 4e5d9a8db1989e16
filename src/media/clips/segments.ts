import { type Clip, segmentPath } from "../../sources/clip.ts";

/** A segment from the page's own server, if it has it. */
export async function fetchSegment(path: string): Promise<Uint8Array | undefined> {
  const response = await fetch(path).catch(() => undefined);
  return response?.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

/**
 * As `fetchSegment`, but it blocks. A seek, a cue or a film asks for a frame in the middle of a step, and must get that
 * very frame. The live player fetches ahead, and so hardly comes here.
 */
export function fetchSegmentNow(path: string): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", path, false);
  // A blocking request gives only text. In this charset, each character's low byte is the file's byte.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) return undefined;
  const text = request.responseText;
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Whether the page's server has a clip's frames, going by the first of them. */
export const isStored = async (clip: Clip): Promise<boolean> =>
  (await fetchSegment(segmentPath(clip, clip.segments[0]))) !== undefined;
