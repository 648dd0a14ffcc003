import { svg, times } from "../dom.js";
import { box, canvas, disc, label, path, placed } from "./shapes.js";

const MOST_DRAWN = 9;

function cracker(index) {
  return svg(
    `g.cracker.tint-${index % 5}`,
    path("wrap", "M-13-96l-17-52 15 9 15-13 15 13 15-9-17 52zM-13 96l-17 52h60l-17-52z"),
    box("wrap", 58, 180, 16),
    path("stripes", "M-24-44l48-24M-24-4l48-24M-24 36l48-24M-24 76l48-24"),
    box("ribbon", 42, 16, 7, [0, -94]),
  );
}

export function crackers({ total, left, moving }) {
  const slots = Math.min(total, MOST_DRAWN);
  const standing = (index) => {
    const across = slots > 1 ? index / (slots - 1) - 0.5 : 0;
    const spot = `translate(${across * 226} ${-38 + Math.abs(across) * 36}) rotate(${across * 30})`;
    return placed(spot, svg(`g.${moving ? "jiggle" : ""}`, { "--nth": index }, cracker(index)));
  };
  return canvas(
    "crackers",
    box("box-back", 320, 60, 12, [0, 44]),
    times(Math.min(left, slots), standing),
    path("box-front", "M-176 48h352l-20 134h-312z"),
    path("box-stripes", "M-116 54l10 122M116 54l-10 122"),
    box("ribbon", 372, 32, 12, [0, 52]),
    disc("hub", 46, [0, 124]),
    label("pale", left, left > 99 ? 40 : 56, [0, 124]),
  );
}
