// A driver such as Playwright keeps its pages visible and focused, and answers their dialogs. So the browsers here run
// with none. A proxy adds a script to each page, through which a test reads it, and input comes from the X server.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { PATIENCE_MS, until } from "./desktop.js";

/** Runs first in every page. */
function agent() {
  const seen = (window.seen = { errors: [], frames: 0 });
  addEventListener("error", ({ message }) => seen.errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => seen.errors.push(String(reason)));
  const count = () => (seen.frames++, requestAnimationFrame(count));
  count();
  const socket = new WebSocket(`ws://${location.host}/agent${location.pathname}`);
  socket.onmessage = async ({ data }) => {
    const { id, code } = JSON.parse(data);
    const answer = await new Function(`return (async () => ${code})()`)().then(
      (value) => ({ value }),
      (error) => ({ error: String(error) }),
    );
    socket.send(JSON.stringify({ id, ...answer }));
  };
}

/** Gives the keyboard's focus to the button whose name starts so, and says whether it has it. */
function focusButton(name) {
  const named = (each) => [each.textContent.trim(), each.ariaLabel].some((text) => text?.startsWith(name));
  const buttons = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")];
  const button = buttons.findLast((each) => named(each) && each.checkVisibility());
  button.focus();
  button.addEventListener("click", () => (window.seen.pressed = true), { once: true });
  window.seen.pressed = false;
  return document.hasFocus() && document.activeElement === button;
}

function pageOn(socket, desktop) {
  let count = 0;
  const evaluate = (run, ...args) =>
    new Promise((resolve, reject) => {
      const id = ++count;
      setTimeout(() => reject(new Error(`The page does not answer: ${run}`)), PATIENCE_MS).unref();
      socket.on("message", function listen(data) {
        const answer = JSON.parse(data);
        if (answer.id !== id) return;
        socket.off("message", listen);
        if (answer.error) reject(new Error(answer.error));
        else resolve(answer.value);
      });
      socket.send(
        JSON.stringify({ id, code: `(${run})(...${JSON.stringify(args)})` }),
        (error) => error && reject(error),
      );
    });
  const page = {
    evaluate,
    until: (run, ...args) =>
      until(() => evaluate(run, ...args), `${run} ${args}`).catch(async (error) => {
        console.error(await evaluate(() => [window.seen, document.body.innerText.replace(/\s+/g, " ")]));
        throw error;
      }),
    says: (words) => page.until((words) => document.body.textContent.includes(words), words),
    /** Presses a button with the real Enter key. */
    async press(name) {
      await page.until(focusButton, name);
      await desktop.press("Return");
      await page.until(() => window.seen.pressed);
    },
  };
  return page;
}

/** Stands in front of a server. `page(path)` waits for the next page that opens at that path. */
export async function watchPages(target, desktop) {
  const { port } = new URL(target);
  const proxy = createServer((asked, response) => {
    const { url: path, method, headers } = asked;
    const onward = request({ host: "127.0.0.1", port, path, method, headers }, async (answer) => {
      const { "content-length": _length, ...others } = answer.headers;
      if (!others["content-type"]?.includes("html"))
        return answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      const html = (await text(answer)).replace("<head>", () => `<head><script>(${agent})()</script>`);
      response.writeHead(answer.statusCode, others).end(html);
    });
    asked.pipe(onward.on("error", () => response.destroy()));
  });
  const sockets = new WebSocketServer({ noServer: true });
  const opened = [];
  proxy.on("upgrade", (asked, socket, head) => {
    socket.on("error", () => {});
    if (asked.url.startsWith("/agent/"))
      return sockets.handleUpgrade(asked, socket, head, (each) =>
        opened.push([asked.url, each.on("error", () => {})]),
      );
    const lines = Object.entries(asked.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const onward = connect(port, "127.0.0.1").on("error", () => socket.destroy());
    onward.write(`GET ${asked.url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket.pipe(onward).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${proxy.address().port}/`,
    async page(path = "") {
      const place = () => opened.findIndex(([url]) => url === `/agent/${path}`);
      await until(() => place() >= 0, `a page at /${path}`);
      return pageOn(opened.splice(place(), 1)[0][1], desktop);
    },
  };
}
