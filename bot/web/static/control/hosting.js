// Start, pause, move for a player, and stop. Each keeps its place for as long as a game lasts.

import { word } from "../theme.js";
import { Button, Confirmed, Presses } from "../ui/buttons.js";
import { el, useContext, useLayoutEffect, useRef } from "../ui/preact.js";
import { command, useRoom } from "./room.js";

export function Hosting() {
  const { show, state } = useRoom();
  const presses = useContext(Presses);
  const phase = show.frame?.phase;
  // While the clock waits for someone who cannot be heard, Resume lets it run.
  const isHeld = Boolean(show.frame?.paused || state.trouble);
  // A press that was meant for Start now, or for Pause, must not land on what has taken its place.
  const before = useRef({ phase, isHeld });
  useLayoutEffect(() => {
    const was = before.current;
    if ((was.phase === "lobby" && phase === "playing") || was.isHeld !== isHeld) presses.hold();
    before.current = { phase, isHeld };
  }, [phase, isHeld]);
  if (!phase) return null;

  const control = (key, verb, { mark, label, ...props }) =>
    el(Button, { key, act: () => command(verb, "", mark), ...props }, word(`control.${label || verb}`));
  if (phase === "over") return el(".hosting", control("again", "again", { kind: "main" }));
  const { paused, volley } = show.frame;
  return el(
    ".hosting",
    phase === "lobby"
      ? control("go", "start", { kind: isHeld ? "" : "main" })
      : control("go", "next", { mark: state.mark, off: paused, label: volley && "close_volley" }),
    control("hold", isHeld ? "resume" : "pause", { kind: isHeld || phase !== "lobby" ? "main" : "" }),
    el(Confirmed, { key: show.id, act: () => command("stop") }, word("control.stop")),
  );
}
