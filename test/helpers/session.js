/** Runs in a page. It joins a session as another window would, with `window.send(command)` and `window.onReport`. */
export async function joinSession(session = history.state?.session ?? location.hash.slice(1)) {
  const channel = new BroadcastChannel(`somscape-session/${session}`);
  // These are birpc's messages.
  const call = (m, ...a) => channel.postMessage({ t: "q", m, a });
  const { id } = await new Promise((resolve) => {
    channel.onmessage = ({ data: { m, a } }) => ({ follow: resolve, report: window.onReport })[m]?.(a[0]);
    call("hello");
  });
  window.send = (command) => call("command", id, command, "test");
}
