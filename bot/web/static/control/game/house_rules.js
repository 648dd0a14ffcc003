// The fields for house rules. The bot says which there are.

import { word } from "../../theme.js";
import { pageButton } from "../../ui/buttons.js";
import { Input, same } from "../../ui/fields.js";
import { el, useState } from "../../ui/preact.js";

/** Nobody's name has a space in it, so here a space parts names as a comma does. */
function meant(value) {
  return Array.isArray(value) ? (value.join().match(/[^\s,@]+/g) ?? []) : value;
}

/** Gives the `changed` rules by name, and the `inputs` to draw. */
export function useHouseRules(fields) {
  // What is typed carries over to another game, unless a preset sets that rule.
  const [typed, setTyped] = useState({});
  const slot = ({ key, preset }) => (preset ? `${preset} ${key}` : key);
  const held = (field) => typed[slot(field)] ?? field.value;
  const changed = fields.filter((field) => !same(held(field), field.value));
  const count = changed.length;
  const rule = (field) =>
    el(
      "label.apart",
      { key: field.key },
      el("span", word(`rule.${field.key}`)),
      el(Input, {
        field,
        required: field.kind === "number",
        value: held(field),
        set: (value) => setTyped((all) => ({ ...all, [slot(field)]: value })),
      }),
    );
  return {
    changed: Object.fromEntries(changed.map((field) => [field.key, meant(held(field))])),
    inputs: el(
      "details",
      { onInvalidCapture: (event) => (event.currentTarget.open = true) },
      el(
        "summary",
        word("control.house_rules"),
        count > 0 && el("b.tag", word("control.changed", { count })),
      ),
      el(".stack.rules", fields.map(rule)),
      count > 0 && pageButton("small", word("control.usual_rules"), () => setTyped({})),
    ),
  };
}
