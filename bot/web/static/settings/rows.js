// One setting on the page: its input, its way back to the default, and what is wrong with it.

import { html } from "../dom.js";
import { word } from "../theme.js";
import { same, spelt } from "./draft.js";

export function names(text) {
  return text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
}

/** An input that follows the draft, and is left alone while it already means the same. */
export function bound(draft, key, input, read, write) {
  input.addEventListener("input", () => draft.set(key, read()));
  return draft.watch(input, () => {
    if (!same(read(), draft.value(key))) write(draft.value(key));
    input.setAttribute("aria-invalid", key in draft.mistakes);
  });
}

function entry(draft, key) {
  const { kind, least, most, choices } = draft.fields.get(key);
  const common = { id: key, "aria-describedby": `${key}:mistake` };
  if (kind === "switch") {
    const box = html("input", { ...common, type: "checkbox" });
    return bound(draft, key, box, () => box.checked, (on) => (box.checked = on));
  }
  const option = (value) => html("option", { value }, word(`choice.${value}`));
  const input =
    kind === "choice"
      ? html("select", common, choices.map(option))
      : kind === "number"
        ? html("input", { ...common, type: "number", min: least, max: most })
        : html("input", { ...common, type: "text", spellcheck: "false" });
  const read = () => {
    if (kind === "names") return names(input.value);
    return kind === "number" && input.value ? Number(input.value) : input.value;
  };
  return bound(draft, key, input, read, (value) => (input.value = spelt(value)));
}

export function resetButton(draft, key) {
  const usual = () => draft.fields.get(key).default;
  const onclick = () => draft.set(key, usual());
  const button = html("button.small.reset", { type: "button", onclick }, word("settings.reset"));
  return draft.watch(button, () => {
    button.hidden = usual() === null || same(usual(), draft.value(key));
    button.title = word("settings.reset_to", { value: spelt(usual()) });
  });
}

/** The bot speaks of keys and quotes in the file, which mean nothing beside an input. */
function forPage(message, key) {
  const own = word("settings.this");
  const text = message.startsWith(`${key}: `)
    ? message.slice(key.length + 2)
    : message.replace(key, (_, at) => (at ? own.toLowerCase() : own));
  return text.replace(/\b(commands|wording)\.(?=\w)/g, "").replace(/ In the file, .*/, "");
}

/** The frame round any setting. */
export function setting(draft, key, kind, ...children) {
  const mistake = html("p.mistake", { id: `${key}:mistake`, "aria-live": "polite" });
  const element = html(`.setting.${kind}`, { "data-key": key }, children, mistake);
  return draft.watch(element, () => {
    const conflict = word("settings.conflict", { value: spelt(draft.fields.get(key).value) });
    const text = draft.conflict === key ? conflict : forPage(draft.mistakes[key] ?? "", key);
    if (mistake.textContent !== text) mistake.textContent = text;
    element.classList.toggle("unsaved", draft.has(key));
    element.classList.toggle("wrong", Boolean(text));
  });
}

export function row(draft, key, label, hint) {
  return setting(
    draft,
    key,
    draft.fields.get(key).kind,
    html("label", { for: key }, label, hint && html("span.hint", hint)),
    html(".entry", resetButton(draft, key), entry(draft, key)),
  );
}

export function section(name, ...children) {
  return html(
    "section",
    { id: name },
    html("h2", word(`settings.${name}.title`)),
    html("p.hint", word(`settings.${name}.hint`)),
    children,
  );
}
