import { readFileSync } from "node:fs";

const DUMP = new URL("../fixtures/version-1/browser-storage.json", import.meta.url);

/** Runs in the page. In the dump, `{ $bytes }` stands for a Uint8Array, and with a `name` for a File. */
async function fill(text) {
  const { local, databases } = JSON.parse(text, (_, value) => {
    if (value?.$bytes === undefined) return value;
    const bytes = Uint8Array.from(atob(value.$bytes), (letter) => letter.charCodeAt(0));
    return value.name ? new File([bytes], value.name, { type: value.type }) : bytes;
  });
  Object.assign(localStorage, local);
  for (const { name, store, entries } of databases) {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => {
      const table = opening.result.createObjectStore(store);
      for (const [key, value] of entries) table.put(value, key);
    };
    await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
    opening.result.close();
  }
}

/**
 * Gives a fresh browser context what version 0.1.0 left in an artist's browser, for the studio at `url`.
 * Call it before the studio first opens. test/fixtures/README.md lists the contents.
 */
export async function loadBrowserStorage(context, url) {
  const page = await context.newPage();
  await page.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(url);
  await page.evaluate(fill, readFileSync(DUMP, "utf8"));
  await page.close();
}
