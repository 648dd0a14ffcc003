// The streamer's theme: its words, and which pictures go with them.

let theme = { art: "plain", words: {} };

export function setTheme(newTheme) {
  theme = newTheme;
  document.documentElement.dataset.art = theme.art;
}

export function artStyle() {
  return theme.art;
}

/** Each as it is typed. */
export function commands() {
  const spelt = Object.entries(theme.words).filter(([key]) => key.startsWith("command."));
  return spelt.map(([, command]) => command);
}

export function hasWord(key) {
  return key in theme.words;
}

export function word(key, values = {}) {
  return (theme.words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");
}

/** The same in pieces, each a value, the words between two values, or the space between those. */
export function phrase(key, values) {
  return (theme.words[key] ?? key)
    .split(/(\s*)(\{\w+\})(\s*)/)
    .map((piece) => piece.replace(/^\{(\w+)\}$/, (_, name) => values[name] ?? ""));
}
