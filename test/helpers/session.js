/** Runs in a page. It joins a session as another window would, with `window.send(command)` and `window.channel`. */
export async function joinSession(session = history.state?.session ?? location.hash.slice(1)) {
  const channel = (window.channel = new BroadcastChannel(`somscape-session/${session}`));
  const from = "test";
  const { id } = await new Promise((resolve) => {
    channel.onmessage = ({ data }) => data.type === "owner" && resolve(data.owner);
    channel.postMessage({ type: "hello", from });
  });
  window.send = (command) => channel.postMessage({ type: "command", turn: id, command, from });
}
