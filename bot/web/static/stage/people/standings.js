// Between games: tonight's standings, the month's, the champions, the most wins, and the night's podium.

import { crown, trophy } from "../../art/emblems.js";
import { pawn, tinted } from "../../art/pawn.js";
import { html } from "../../dom.js";
import { day, word } from "../../theme.js";
import { breakable } from "../fit.js";
import { takeTurns } from "./turns.js";

const ROWS = 6; // Layouts show as many of these as they have room for.

function points(row) {
  return word("night.points", row);
}

function board(kind, title, subtitle, rows, score, colors) {
  const line = (row, at) =>
    tinted(
      "li",
      row.name,
      colors,
      row.ended ? crown() : html("b", row.place ?? at + 1),
      pawn(),
      html("bdi.fit", breakable(row.name)),
      html("span", score(row)),
    );
  return html(
    `section.leaders.${kind}`,
    html("header", trophy(), html("div", html("h1", title), html("p", subtitle))),
    html("ol", rows.slice(0, ROWS).map(line)),
  );
}

function hall(champions, colors) {
  const [title, hint] = [word("night.hall"), word("night.hall_hint")];
  return board("hall", title, hint, champions, (row) => day(row.ended), colors);
}

/** The most pressing first, as a small layout has no room for them all. */
export function boards({ standings, leaders, auto, colors }) {
  if (!standings) return []; // They are still being counted.
  const { night, month, champions } = standings;
  const record = (row) => row.record;
  const tonight = () => {
    const title = word(night.on ? "night.title" : "night.last");
    const played = word(night.games ? "night.games" : "night.empty", { count: night.games });
    return board("night", title, played, night.rows, points, colors);
  };
  const some = [
    night && (night.on || night.rows.length > 0) && tonight(),
    month.length > 0 && board("month", word("night.month"), "", month, points, colors),
    champions.length > 0 && hall(champions, colors),
  ].filter(Boolean);
  const hint = auto || some.length ? "" : word("leaders.hint");
  const ranked = leaders.map(({ name, title, rows }) => board(name, title, hint, rows, record, colors));
  const all = [...some, ...ranked];
  takeTurns(all.slice(night?.on ? 1 : 0)); // Tonight's table stays up.
  if (all.length) return all;
  return [board("wins", word("leaders.empty"), hint, [], record, colors)];
}

export function podium({ rows }, colors) {
  const step = (row) =>
    tinted(
      "li",
      row.name,
      colors,
      pawn(),
      html("bdi.fit", breakable(row.name)),
      html(".block", html("b", row.place), html("span", points(row))),
    );
  return html("ol.podium", rows.slice(0, 3).map(step));
}

/**
 * @param {Wire.NightTable} night
 * @param {Record<string, string>} colors
 */
export function awards(night, colors) {
  const plaque = ({ title, name }) =>
    tinted("li", name, colors, html("span", title), html("bdi.fit", breakable(name)));
  return night.awards.length > 0 && html("ul.awards", night.awards.map(plaque));
}
