// The streamer's four colours, and the CSS variables that follow from each.

/** By the variable that shows what each one is when it has not been set. */
export const COLORS = { highlight: "--accent", panels: "--night", text: "--paper", table: "--felt" };

function channels(color) {
  return color.match(/\w\w/g).map((hex) => Number.parseInt(hex, 16));
}

function mix(one, other, share) {
  const to = channels(other);
  const mixed = channels(one).map((from, at) => Math.round(from + (to[at] - from) * share));
  return `#${mixed.map((each) => each.toString(16).padStart(2, "0")).join("")}`;
}

/** As WCAG defines it, from 1 to 21. */
export function contrast(...pair) {
  const linear = (value) => (value <= 10 ? value / 3295 : ((value + 14.025) / 269.025) ** 2.4);
  const [low, high] = pair
    .map((color) => channels(color).map(linear))
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
    .sort((one, other) => one - other);
  return high / low;
}

/** A rule of no weight, so that OBS's Custom CSS always wins over it. */
export function colorRule({ highlight, panels, text, table }) {
  const isLight = panels && contrast(panels, "#000000") > contrast(panels, "#ffffff");
  const [away, towards] = isLight ? ["#ffffff", "#000000"] : ["#000000", "#ffffff"];
  const variables = {
    accent: highlight,
    night: panels,
    ink: panels && mix(panels, away, 0.35),
    dusk: panels && mix(panels, towards, 0.12),
    paper: text,
    haze: (text || panels) && mix(text ?? towards, panels ?? away, 0.25),
    gone: (text || panels) && mix(text ?? towards, panels ?? away, 0.4),
    felt: table,
    "felt-edge": table && mix(table, "#000000", 0.45),
  };
  const set = Object.entries(variables).filter(([, value]) => value);
  return `:where(:root) { ${set.map(([name, value]) => `--${name}: ${value};`).join(" ")} }`;
}
