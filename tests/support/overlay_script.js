// Runs in an overlay before its own scripts, so that a test gives it its messages and its time.
{
  const timers = new Map();
  let [socket, now, count] = [null, 0, 0];

  window.WebSocket = class {
    constructor() {
      socket = this;
    }
    close() {}
  };
  window.setTimeout = (act, delay) => (timers.set(++count, { act, due: now + delay }), count);
  window.clearTimeout = (id) => timers.delete(id);

  const repeats = new Map();
  window.setInterval = (act, delay) => (repeats.set(++count, { act, delay }), count);
  window.clearInterval = (id) => repeats.delete(id);

  /** Turns every list that has pages. A clock's ticks are far more frequent than that. */
  window.turnPages = () => repeats.forEach(({ act, delay }) => delay > 1000 && act());

  /** Lets time pass, and calls `look` now and after each thing that happens. */
  const pass = async (seconds, look) => {
    const end = now + seconds * 1000;
    for (;;) {
      await Promise.resolve();
      await look();
      const [id, timer] = [...timers].sort(([, a], [, b]) => a.due - b.due)[0] ?? [];
      if (!timer || timer.due > end) break;
      timers.delete(id);
      now = timer.due;
      timer.act();
    }
    now = end;
  };

  /** Gives `look()` of each new screen, as the messages come `gap` seconds apart, and `after`. */
  window.screens = async (messages, gap, look, after = 15) => {
    const [stage, seen] = [document.querySelector(".stage"), []];
    let before = stage.innerHTML;
    const lookIfNew = async () => {
      if (stage.innerHTML === before) return;
      dispatchEvent(new Event("resize")); // As the page's observer would, before a frame is drawn.
      before = stage.innerHTML;
      seen.push(await look());
    };
    for (const message of messages) {
      const ended = message.show?.standings?.night?.ended;
      if (ended) Date.now = () => ended * 1000; // However long ago this was recorded.
      socket.onmessage({ data: JSON.stringify(message) });
      await pass(gap, lookIfNew);
    }
    await pass(after, lookIfNew);
    return seen;
  };
}
