/** The command's routes lie under a secret that only this page is told. */
const base = `/${location.hash.slice(1)}/`;

/** The garbage collector does not count the bodies of finished requests, so it is called after this many bytes. */
const SWEEP_BYTES = 24 << 20;
let unswept = 0;

/** Posts to the command that opened this page. Its refusal becomes an error with the same message. */
export async function post(
  route: string,
  query: Record<string, string | number> = {},
  body?: Uint8Array,
): Promise<Response> {
  if (unswept > SWEEP_BYTES) {
    globalThis.gc!();
    unswept = 0;
  }
  unswept += body?.length ?? 0;
  const search = new URLSearchParams(query as Record<string, string>);
  const response = await fetch(`${base}${route}?${search}`, {
    method: "POST",
    body: body as BodyInit | undefined,
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}
