import { launchBrowser, type PageCall } from "../../server/browser.ts";
import type { Graphics } from "../../server/graphics.ts";
import { serve } from "../../server/server.ts";
import type { DoctorApi } from "../browser/main.ts";
import { withDeadline } from "../finding.ts";

/** A browser of its own, on the doctor's page. */
export interface DoctorPage {
  readonly version: string;
  readonly graphics: Graphics;
  call: PageCall<DoctorApi>;
}

/** A faulty driver can hang instead of failing. */
const CALL_SECONDS = 120;

/** Starts a browser with these flags, for as long as `use` takes. */
export async function withDoctorPage<Result>(
  flags: readonly string[],
  use: (page: DoctorPage) => Promise<Result>,
): Promise<Result> {
  const served = await serve();
  const launching = launchBrowser({ args: [...flags] });
  try {
    const browser = await launching;
    const open = async () => {
      const opened = await browser.newPage({ permissions: ["camera", "microphone", "midi", "midi-sysex"] });
      await opened.goto(`${served.url}doctor.html`, { timeout: 1000 * CALL_SECONDS });
      return opened;
    };
    let page = await open();
    const call: DoctorPage["call"] = async (method, ...args) => {
      if (page.isClosed()) page = await open();
      const answer = page.evaluate(`doctor.${method}(...${JSON.stringify(args)})`) as Promise<never>;
      return withDeadline(answer, CALL_SECONDS, "The browser stopped answering").catch(
        async (cause: Error) => {
          // The next check gets a new page, since this one may have hung or crashed.
          await page.close();
          throw new Error(cause.message.split("\n")[0].replace(/^page\.evaluate: (Error: )?/, ""), { cause });
        },
      );
    };
    return await use({ version: browser.version(), graphics: browser.graphics, call });
  } finally {
    await Promise.allSettled([launching.then((browser) => browser.close()), served.close()]);
  }
}
