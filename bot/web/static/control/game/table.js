// The table as viewers see it now, or as it stood after a move that a mod is looking at.

import { showOf } from "../../scrubber.js";
import { fitted } from "../../stage/fitted.js";
import { Stage } from "../../stage/stage.js";
import { el, Plain, useLayoutEffect, useMemo, useRef, useState } from "../../ui/preact.js";
import { read, useRoom, useRoomReading } from "../room.js";

/** Which game is on show, and after which record `n`; none, if the table is live. */
export function useViewing() {
  const { show } = useRoom();
  const [looking, setLooking] = useState(null);
  const look = (number, n, acted = false) => setLooking({ number, n, acted });
  const seek = (number, n) => setLooking({ number, n, sought: {} }); // And bring it into sight.
  // A mod who is looking into the last game is not torn away from it when the next one opens.
  return { number: show.id, ...looking, look, seek, goLive: () => setLooking(null) };
}

export function Table({ viewing }) {
  const { show, state, lost, visit } = useRoom();
  const { number, n, acted } = viewing;
  const stage = useMemo(() => new Stage(), []);
  const screen = useMemo(() => fitted(stage), []);
  const { value: past } = useRoomReading(
    async () => n && { acted, step: await read(`games/${number}/step`, { n }) },
    [number, n, state.bans, number === show.id && show.frame?.phase],
  );

  const following = useRef(); // The visit in which the stage has missed nothing.
  useLayoutEffect(() => {
    if (lost) stage.stopClock();
    else if (!n && following.current === visit) stage.play(show);
    else if (!n) stage.cut(show);
    following.current = !n && visit;
  }, [show, lost, !n]);
  useLayoutEffect(() => {
    if (n && past) stage[past.acted ? "play" : "cut"](showOf(past.step));
  }, [past]);

  return el(Plain, { kind: n ? "viewer.looked-back" : "viewer", content: screen });
}
