// Start, move for a player, pause and stop. Each keeps its place, even while it is of no use,
// so that a late press lands on nothing.

import { word } from "../../theme.js";
import { Button, Confirmed, Presses, useWary } from "../../ui/buttons.js";
import { el, useContext, useLayoutEffect } from "../../ui/preact.js";
import { command, useRoom } from "../room.js";

export function Hosting() {
  const { show, state } = useRoom();
  const presses = useContext(Presses);
  const { phase, paused, volley } = show.frame ?? {};
  const [isLobby, isOver] = [phase === "lobby", phase === "over"];
  // While the clock waits for someone who cannot be heard, Resume lets it run.
  const isHeld = !isOver && Boolean(paused || state.trouble);
  const [newPhase, newlyHeld] = [useWary(phase), useWary(isHeld)];
  // Two mods who press Resume together must not pause. More presses do, as Pause is what stops harm.
  useLayoutEffect(() => () => void (isHeld && presses.hold()), [isHeld]);
  if (!phase) return null;

  const control = (verb, { mark, label, isMain, ...props }) =>
    el(
      Button,
      { kind: isMain ? "main" : "", act: () => command(verb, "", mark), ...props },
      word(`control.${label || verb}`),
    );
  const isPlaying = !(isLobby || isOver);
  return el(
    ".hosting",
    control(isOver ? "again" : "start", { isMain: !(isPlaying || isHeld), off: isPlaying, wary: newPhase }),
    control("next", { mark: state.mark, off: !isPlaying || paused, label: volley && "close_volley" }),
    control(isHeld ? "resume" : "pause", { isMain: isHeld || isPlaying, off: isOver, wary: isHeld && newlyHeld }),
    el(Confirmed, { key: `${show.id} ${isOver}`, off: isOver, act: () => command("stop") }, word("control.stop")),
  );
}
