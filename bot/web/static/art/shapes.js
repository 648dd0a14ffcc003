// Pictures are drawn in a square from -200 to 200, so that they turn about their middle.

import { svg, times } from "../dom.js";

export function canvas(kind, ...children) {
  return svg(`svg.art.${kind}`, { viewBox: "-200 -200 400 400", "aria-hidden": "true" }, children);
}

/** Clockwise from the top. */
export function around(radius, degrees) {
  const angle = (degrees * Math.PI) / 180;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
}

export function disc(kind, r, [cx, cy] = [0, 0]) {
  return svg(`circle.${kind}`, { cx, cy, r });
}

export function path(kind, d) {
  return svg(`path.${kind}`, { d });
}

export function box(kind, width, height, rx, [x, y] = [0, 0]) {
  return svg(`rect.${kind}`, { x: x - width / 2, y: y - height / 2, width, height, rx });
}

export function label(kind, text, size, [x, y] = [0, 0]) {
  return svg(`text.${kind}`, { x, y: y + size * 0.35, "font-size": size }, String(text));
}

export function placed(transform, ...children) {
  return svg("g", { transform }, children);
}

export function star(kind, spikes, outer, inner) {
  const points = times(spikes * 2, (at) => around(at % 2 ? inner : outer, (at * 180) / spikes));
  return svg(`polygon.${kind}`, { points: points.join(" ") });
}

/** The type size at which `text` is at most `width` wide in any heavy font. */
export function sizeFor(text, width, most) {
  return Math.min(most, width / (0.74 * String(text).length));
}

const ICONS = {
  check: "M4 13l5 5L20 6",
  cross: "M5 5l14 14M19 5L5 19",
  pause: "M8 5v14M16 5v14",
  play: "M8 5l11 7-11 7z",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  cards: "M13 4l8 2-4 15-8-2zM7 5L2 7l3 9",
};

export function icon(name) {
  return svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path("", ICONS[name]));
}
