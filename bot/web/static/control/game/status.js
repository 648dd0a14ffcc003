// How the live game stands, in a line, whatever the table below it is showing.

import { word } from "../../theme.js";
import { el } from "../../ui/preact.js";
import { useRoom } from "../room.js";

function news({ phase, seats, turn, winner, podium, awaited, volley }) {
  if (phase === "lobby") return word("lobby.open");
  if (phase === "over") return winner ? word("status.won", { player: podium[0] }) : word("status.over");
  if (volley) {
    const tally = Object.entries(volley.tally).map(([move, count]) => `${move} ${count}`);
    return word("status.volley", { number: volley.number, tally: tally.join(" · ") });
  }
  const up = seats.find((seat) => seat.id === turn);
  if (up) return word("status.up", { player: up.name });
  return awaited.length ? word("status.waiting", { count: awaited.length }) : word("status.crowd");
}

export function Status() {
  const { frame, auto } = useRoom().show;
  if (!frame) return null;
  const count = word(frame.phase === "lobby" ? "status.signed_up" : "left", { count: frame.left });
  return el(
    "p.row.apart.status",
    el("b", frame.paused && el("span.tag", word("paused")), news(frame)),
    el("span.hint", frame.title, frame.phase !== "over" && ` · ${count}`, auto && ` · ${word("auto_play.title")}`),
  );
}
