import { svg, times } from "../dom.js";
import { around, canvas, disc, label, path, placed, star } from "./shapes.js";

export function cylinder({ total, left, moving, wentOff }) {
  const step = 360 / total;
  const ring = total > 8 ? 132 : 112;
  const size = Math.min(44, ring * Math.sin(Math.PI / total) * 0.82);
  const chamber = (index) => {
    const spot = around(ring, index * step);
    if (index >= left) return disc("spent", size, spot);
    const loud = wentOff && index === 0;
    const face = loud ? star("paper", 8, size * 0.7, size * 0.35) : label("inked", "?", size * 1.2);
    return placed(`translate(${spot})`, disc(loud ? "hot" : "brass", size), size > 14 && face);
  };
  const flute = (index) => {
    const turn = `rotate(${(index + 0.5) * step})`;
    return placed(turn, path("flute", "M-27-178a27 36 0 0 0 54 0q-27-4-54 0z"));
  };
  return canvas(
    "cylinder",
    disc("ink", 190),
    svg(
      `g.${moving ? "whirl" : "settle"}`,
      { "--step": `${step}deg` },
      disc("steel", 180),
      disc("sheen", 166),
      total <= 8 && times(total, flute),
      times(total, chamber),
    ),
    disc("hub", 48),
    label("pale", left, left > 99 ? 42 : 58),
    path("pointer", "M-28-204h56L0-160z"),
  );
}
