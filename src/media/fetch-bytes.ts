/** A file from the page's own server, or else the `refusal`. It comes as bytes: a large blob is spooled to the disk. */
export async function fetchBytes(
  url: string,
  cache: RequestCache,
  refusal: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url, { cache }).catch(() => undefined);
  if (!response?.ok) throw new Error(refusal);
  return new Uint8Array(await response.arrayBuffer());
}
