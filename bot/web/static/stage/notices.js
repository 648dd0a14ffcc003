// The lines that go with the seats: a replay's mark, a pause, the conditions and whom chat backs.

import { icon } from "../art/shapes.js";
import { html } from "../dom.js";
import { word } from "../theme.js";

export function notices({ frame, offline, replay }) {
  const held = frame.phase !== "over" && (offline ? "offline" : frame.paused && "paused");
  const favourite = ({ name, count }) =>
    html("span.favourite", html("bdi", name), html("b", count));
  const isOpen = frame.may_back && frame.left > 0;
  const tally = frame.phase !== "over" && (isOpen || frame.favourites.length > 0);
  return [
    replay && html("p.flag.replay", icon("play"), word("replay")),
    held && html("p.flag.halted", icon("pause"), word(held)),
    frame.phase === "lobby" && frame.conditions.length > 0 && html("p.conditions", frame.conditions.join(" ")),
    tally &&
      html(
        "p.tally",
        isOpen ? html("kbd", word("back.ask")) : html("span", word("back.tally")),
        frame.favourites.length ? frame.favourites.map(favourite) : html("span", word("back.hint")),
      ),
  ];
}
