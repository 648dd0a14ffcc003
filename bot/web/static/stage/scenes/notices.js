// The lines that go with the seats: a replay's mark, a pause, the bot's notes, the conditions and whom chat backs.

import { icon } from "../../art/shapes.js";
import { html } from "../../dom.js";
import { word } from "../../theme.js";
import { marked } from "./replies.js";

/** The bot's notes and the conditions, word by word, as they may need pages. */
export function terms({ frame, notes = [] }) {
  const told = [...notes, ...(frame.phase === "lobby" ? frame.conditions : [])].join(" ");
  return marked(told).flatMap((piece) => (piece.match ? (piece.match(/\S+ *| +/g) ?? []) : piece));
}

export function notices({ frame, offline, replay, held: why }) {
  const held = frame.phase !== "over" && (offline ? "offline" : frame.paused && !why && "paused");
  const favourite = ({ name, count }) =>
    html("span.favourite", html("bdi", name), html("b", count));
  const isOpen = frame.may_back && frame.left > 0;
  const tally = frame.phase !== "over" && (isOpen || frame.favourites.length > 0);
  return [
    replay && html("p.flag.replay", icon("play"), word("replay")),
    held && html("p.flag.halted", icon("pause"), word(held)),
    tally &&
      html(
        "p.tally",
        isOpen ? html("kbd", word("back.ask")) : html("span", word("back.tally")),
        frame.favourites.length ? frame.favourites.map(favourite) : html("span", word("back.hint")),
      ),
  ];
}
