import { svg, times } from "../dom.js";
import { around, canvas, disc, label, path, placed, sizeFor } from "./shapes.js";

const MOST_CORNERS = 12;

/** It has a corner for each side, so it loses one with every roll. */
function solid(sides, face, kind) {
  const corners = sides > MOST_CORNERS ? 6 : sides;
  const turn = corners === 4 ? 45 : 0;
  const reach = { 3: 1.2, 4: 1.12 }[corners] ?? 1;
  const ring = (radius) =>
    times(corners, (at) => around(radius * reach, turn + (at * 360) / corners));
  const [outer, inner] = [ring(180), ring(132)];
  const facet = (at) => {
    const next = (at + 1) % corners;
    const lit = outer[at][0] + outer[at][1] + outer[next][0] + outer[next][1] < 0;
    return path(
      lit ? "lit" : "shaded",
      `M${outer[at]}L${outer[next]}L${inner[next]}L${inner[at]}z`,
    );
  };
  const body =
    corners < 3
      ? [disc("body", 176), disc("milled", 146)]
      : [path("body", `M${outer.join("L")}z`), times(corners, facet)];
  const size = sizeFor(face, corners === 3 ? 140 : 200, 150);
  return svg(`g.solid.${kind}`, body, label("inked", face, size));
}

/** `fullness` runs from 0 for the last die of a lap to 1 for the first. */
export function die({ sides, face, fullness = 1, moving, bad }) {
  const drawn = solid(sides, face, bad ? "bad" : "");
  const scale = `scale(${0.68 + 0.32 * Math.min(1, fullness)})`;
  return canvas(
    "die",
    disc("tray", 190),
    placed(scale, svg(`g.${moving ? "tumble" : "pop"}`, drawn)),
  );
}

/** Two dice, the attacker's first. Without values they are still rolling. */
export function duel(values) {
  const one = (at, spot) => {
    const drawn = solid(
      100,
      values?.[at] ?? "?",
      values && values[at] < values[1 - at] ? "bad" : "",
    );
    return placed(`translate(${spot}) scale(.6)`, svg(`g.${values ? "pop" : "tumble"}`, drawn));
  };
  return canvas("die", disc("tray", 190), one(0, [-88, -62]), one(1, [88, 62]));
}
