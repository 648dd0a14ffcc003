// Starting and ending a night, and the points so far.

import { word } from "../../theme.js";
import { Button, Confirmed, useWary } from "../../ui/buttons.js";
import { Box } from "../../ui/page.js";
import { el } from "../../ui/preact.js";
import { ByHand } from "./by_hand.js";
import { command, useRoom } from "../room.js";

function points(title, rows) {
  if (!rows.length) return el("p.hint", word("game_night.no_points"));
  const heading = (key) => el("th", { scope: "col" }, word(`game_night.${key}`));
  const line = ({ place, name, points, wins }) =>
    el("tr", el("td", place), el("td", el("bdi", name)), el("td", wins), el("td", el("b", points)));
  return el(
    "table.points",
    { "aria-label": title },
    el("thead", el("tr", ["place", "player", "wins", "points"].map(heading))),
    el("tbody", rows.map(line)),
  );
}

function folded(title, rows) {
  return el("details", { key: title }, el("summary", title), points(title, rows));
}

export function Night() {
  const { night_is_on: isOn, standings } = useRoom().state;
  const night = standings?.night?.on === isOn && standings.night; // Else it is being counted.
  const title = word("game_night.title");
  const wary = useWary(isOn);
  const control = isOn
    ? el(Confirmed, { wary, act: () => command("night", "end") }, word("game_night.end"))
    : el(Button, { wary, act: () => command("night", "start") }, word("game_night.start"));
  return el(
    Box,
    { kind: "night", title },
    control,
    isOn
      ? night && [
          el("p.hint", word("game_night.games", { count: night.games })),
          points(title, night.rows),
        ]
      : el("p.hint", word("game_night.hint")),
    night?.champion && [
      el("b.champion", word("game_night.champion", { player: night.champion })),
      folded(word("game_night.last"), night.rows),
    ],
    standings && folded(word("game_night.month"), standings.month),
    el(ByHand),
  );
}
