// The streamer's theme: its words, and which pictures go with them.

let look = { art: "plain", words: {} };

export function wear(newLook) {
  look = newLook;
  document.documentElement.dataset.art = look.art;
}

export function artStyle() {
  return look.art;
}

export function word(key, values = {}) {
  return (look.words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");
}
