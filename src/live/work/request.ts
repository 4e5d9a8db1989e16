import { WORK_HEADER } from "../../formats/listing.ts";
import { catalog } from "../../media/catalog.ts";

/** A server that has not begun to answer in this time, and a millisecond for each 2 kB sent, has hung. */
const ANSWER_MS = 20_000;

/** The studio's server cannot be reached. */
export class ServerGone extends Error {
  constructor() {
    super("The studio's server has stopped.");
  }
}

let listed: string | undefined;

/** The work folder's path, as the page first heard it. A page that a plain web server offers has none. */
export const workPath = (): string | undefined => (listed ??= catalog.listing.work);

/** The address and the options with which to fetch a route of the work folder. */
export function fetchArguments(route: string, query: Record<string, string | number>): [string, RequestInit] {
  const folder = workPath();
  if (!folder) throw new ServerGone();
  const [method, path] = route.split(" ");
  const url = `work/${path}?${new URLSearchParams(query as Record<string, string>)}`;
  return [url, { method, headers: { [WORK_HEADER]: encodeURIComponent(folder) } }];
}

/** How long the server may take to answer a request with this many bytes, in milliseconds. */
export const patienceFor = (bytes: number): number => ANSWER_MS + bytes / 2000;

/** Asks the server something about the work folder, such as `"GET file"`. */
export async function request(
  route: string,
  query: Record<string, string | number>,
  body?: Blob | Uint8Array,
  patience = patienceFor(body instanceof Blob ? body.size : (body?.length ?? 0)),
): Promise<Response> {
  const [url, options] = fetchArguments(route, query);
  const hung = new AbortController();
  const timer = setTimeout(() => hung.abort(), patience);
  const response = await fetch(url, {
    ...options,
    // An array would be copied into the page's own memory, and stay there long after the request.
    body: body && new Blob([body as BlobPart]),
    signal: hung.signal,
  }).catch(() => undefined);
  clearTimeout(timer);
  if (response?.ok) return response;
  // Any other status comes from something else that has taken the port.
  throw response?.status === 500 ? new Error(await response.text()) : new ServerGone();
}
