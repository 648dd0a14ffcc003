// The line to the bot. It is picked up again for as long as the page is open.

const RETRY = 1500;

let current;

/** So as to tell the bot `more` afresh. */
export function reconnect() {
  current?.close();
}

/** `hear` gets each message, and `{ lost: true }` if the line drops or is silent for too long. */
export function connect(names, hear, silence, more = () => ({})) {
  const asked = new URLSearchParams(location.search);
  const query = new URLSearchParams([...asked].filter(([name]) => names.includes(name)));
  for (const [name, value] of Object.entries(more())) query.set(name, value);
  const socket = (current = new WebSocket(`${location.origin.replace("http", "ws")}/feed?${query}`));
  let worked = false;
  let watchdog;
  const expectMore = () => {
    clearTimeout(watchdog);
    if (silence) watchdog = setTimeout(giveUp, silence);
  };
  const giveUp = () => {
    clearTimeout(watchdog);
    socket.onmessage = socket.onclose = null;
    socket.close();
    hear({ lost: true });
    setTimeout(() => connect(names, hear, silence, more), RETRY);
  };
  expectMore();
  socket.onmessage = (event) => {
    expectMore();
    const message = JSON.parse(event.data);
    worked ||= Boolean(message.show);
    hear(message);
  };
  socket.onclose = () => {
    // The bot hangs up when its settings change, so a line that worked gets one try in silence.
    if (!worked) return giveUp();
    clearTimeout(watchdog);
    connect(names, hear, silence, more);
  };
}
