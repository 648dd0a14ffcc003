import { svg, times } from "../dom.js";
import { around, canvas, disc, label, path, placed } from "./shapes.js";

/** A slice for each chance that is left, and one of them marked. */
export function wheel({ left, moving, wentOff }) {
  const step = 360 / left;
  const edge = `M0 0L${around(178, -step / 2)}A178 178 0 0 1 ${around(178, step / 2)}z`;
  const slice = (index) => {
    const kind = index ? `slice.tint-${2 + (index % 2)}` : "slice.hot";
    const mark = !index && left <= 12 && path("mark", "M-20-138l40 40m0-40l-40 40");
    return placed(`rotate(${index * step})`, left > 1 ? path(kind, edge) : disc(kind, 178), mark);
  };
  const resting = wentOff ? 0 : step * Math.floor(left / 2);
  return canvas(
    `wheel.${left > 30 ? "fine" : ""}`,
    disc("ink", 190),
    svg(`g.${moving ? "whirl" : ""}`, placed(`rotate(${resting})`, times(left, slice))),
    disc("hub", 52),
    label("pale", left, left > 99 ? 42 : 58),
    path("pointer", "M-28-204h56L0-160z"),
  );
}
