// Playing a practice game from the page.

import { pictureOf } from "../games/picture.js";
import { word } from "../theme.js";
import { Button } from "../ui/buttons.js";
import { Box } from "../ui/page.js";
import { el, Plain, useMemo } from "../ui/preact.js";
import { send, useRoom } from "./room.js";

function choices(frame, you) {
  if (frame.phase === "lobby") return you.is_in ? [] : [{ label: word("lobby.join"), verb: "join" }];
  if (frame.phase === "over" || frame.paused || !you.is_in) return [];
  return pictureOf(frame).buttons(frame, you).filter(Boolean);
}

function offer({ label, verb, rest = "", kind = "main" }) {
  const act = () => send({ do: "play", verb, rest });
  return el(Button, { kind: `big.${kind}`, act }, el(Plain, { kind: "row", content: label }));
}

/** The whole hand, as the table would show it if it were open and you were up. */
function hand(frame, you) {
  if (frame.phase !== "playing" || !you.is_in || !you.view.hands?.[you.id]) return [];
  const playable = you.moves.length ? you.view.playable : you.view.hands[you.id];
  const yours = { ...frame, turn: you.id, moves: you.moves, view: { ...you.view, playable } };
  return pictureOf(frame).table(yours).rail ?? [];
}

export function Practice() {
  const { show, state } = useRoom();
  const [{ frame }, { you }] = [show, state];
  const [offered, cards] = useMemo(
    () => (you ? [choices(frame, you), hand(frame, you)] : [[], []]),
    [JSON.stringify(you), frame?.record],
  );
  return [
    cards.length > 0 &&
      el(
        Box,
        { kind: "your-hand", title: word("control.your_hand") },
        el(Plain, { kind: "row", content: cards }),
      ),
    offered.length > 0 &&
      el(Box, { kind: "practice", title: word("control.your_move") }, el(".row", offered.map(offer))),
  ];
}
