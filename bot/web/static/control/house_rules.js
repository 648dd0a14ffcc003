// The fields for house rules. The bot says which there are.

import { word } from "../theme.js";
import { pageButton } from "./buttons.js";
import { el, useState } from "./render.js";

/** As its input holds it. */
function usual({ kind, value }) {
  if (kind === "switch") return value;
  return kind === "names" ? value.join(", ") : String(value);
}

function meant({ kind }, typed) {
  if (kind === "number") return Number(typed);
  return kind === "names" ? (typed.match(/[^\s,@]+/g) ?? []) : typed;
}

function input({ key: name, kind, least, most, choices }, value, set) {
  const text = { name, value, onInput: (event) => set(event.target.value) };
  switch (kind) {
    case "switch": {
      const onChange = (event) => set(event.target.checked);
      return el("input", { name, type: "checkbox", checked: value, onChange });
    }
    case "number":
      return el("input", { ...text, type: "number", required: true, min: least, max: most });
    case "choice": {
      const option = (each) => el("option", { value: each }, word(`choice.${each}`));
      return el("select", text, choices.map(option));
    }
    default:
      return el("input", { ...text, type: "text", maxlength: most });
  }
}

/** Gives the `changed` rules by name, and the `inputs` to draw. */
export function useHouseRules(fields) {
  // What is typed carries over to another game, unless a preset such as party sets that rule.
  const [typed, setTyped] = useState({});
  const slot = ({ key, preset }) => (preset ? `${preset} ${key}` : key);
  const held = (field) => typed[slot(field)] ?? usual(field);
  const changed = fields.filter((field) => held(field) !== usual(field));
  const count = changed.length;
  const rule = (field) =>
    el(
      "label",
      { key: field.key },
      el("span", word(`rule.${field.key}`)),
      input(field, held(field), (value) => setTyped((all) => ({ ...all, [slot(field)]: value }))),
    );
  return {
    changed: Object.fromEntries(changed.map((field) => [field.key, meant(field, held(field))])),
    inputs: el(
      "details",
      { onInvalidCapture: (event) => (event.currentTarget.open = true) },
      el(
        "summary",
        word("control.house_rules"),
        count > 0 && el("b.tag", word("control.changed", { count })),
      ),
      el(".rules", fields.map(rule)),
      count > 0 && pageButton("small", word("control.usual_rules"), () => setTyped({})),
    ),
  };
}
