/** The command's routes start with a random prefix, which it gives to this page alone. */
const base = `/${location.hash.slice(1)}/`;

/** The garbage collector does not count the bodies of finished requests, so it is called after this many bytes. */
const GC_BYTES = 24 << 20;
let sinceGc = 0;

/** Posts to the command that opened this page. Its refusal becomes an error with the same message. */
export async function post(
  route: string,
  query: Record<string, string | number> = {},
  body?: Uint8Array,
): Promise<Response> {
  if (sinceGc > GC_BYTES) {
    globalThis.gc!();
    sinceGc = 0;
  }
  sinceGc += body?.length ?? 0;
  const search = new URLSearchParams(query as Record<string, string>);
  const response = await fetch(`${base}${route}?${search}`, {
    method: "POST",
    body: body as BodyInit | undefined,
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}
