// The theme's lines. There are hundreds, so a search chooses the few that are drawn.

import { word } from "../theme.js";
import { pageButton } from "../ui/buttons.js";
import { Prompted, Select, same, worded } from "../ui/fields.js";
import { el, useMemo, useRef, useState } from "../ui/preact.js";
import { resetButton, section, setting, tied } from "./rows.js";

/** @import { Draft, Setting } from "./draft.js" */

const AT_A_TIME = 8;

/** @type {Record<string, (field: Setting, draft: Draft) => boolean>} */
const FILTERS = {
  all: () => true,
  chat: ({ key }) => !key.startsWith("wording.page."),
  pages: ({ key }) => key.startsWith("wording.page."),
  changed: (field, draft) => draft.has(field.key) || !same(field.value, field.default),
};

function variantsIn(/** @type {string} */ text) {
  const variants = text.split("\n").filter((each) => each.trim());
  return variants.length ? variants : [""];
}

/** @param {{ draft: Draft, field: Setting }} props */
function Line({ draft, field: { key, placeholders = [] } }) {
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [typed, setTyped] = useState("");
  const variants = [draft.value(key)].flat();
  const value = same(variantsIn(typed), variants) ? typed : variants.join("\n");
  const onInput = () => {
    const text = ref.current?.value ?? "";
    setTyped(text);
    draft.set(key, variantsIn(text));
  };
  const chips = placeholders.map((name) => {
    const insert = () => {
      const area = ref.current;
      area?.setRangeText(`{${name}}`, area.selectionStart ?? 0, area.selectionEnd ?? 0, "end");
      area?.focus();
      onInput();
    };
    return pageButton("small.chip", `{${name}}`, insert, { title: word("settings.wording.insert") });
  });
  const name = el("label.hint", { for: key }, key.replace("wording.", ""));
  const area = el("textarea", { ...tied(draft, key), ref, rows: 1, value, onInput });
  // An unseen copy of the text gives the box its height.
  const sized = el(".stack.sized", { "data-text": `${value} ` }, area);
  return setting(draft, key, "wide", el(".row", name, chips, resetButton(draft, key)), sized);
}

/** @type {(draft: Draft, sought: string, which: string) => string[]} */
function find(draft, sought, which) {
  // People search for what they saw in chat, where a command is spelt out.
  const isFound = (/** @type {Setting} */ { key, default: usual }) => {
    const text = [key.replace("wording.", ""), draft.value(key), usual].join(" ");
    const asSaid = text.replace(/\{!(\w+)\}/g, (_, verb) => word(`command.${verb}`));
    const both = `${text} ${asSaid}`.toLowerCase();
    return sought.toLowerCase().split(/\s+/).every((each) => both.includes(each));
  };
  // What every game says comes first, and scraps that mean little on their own come last.
  const rank = (/** @type {string} */ key) =>
    /^wording\.(word|refusal)\./.test(key) ? 2 : Number(key.startsWith("wording.page."));
  return Object.values(draft.fields)
    .filter((field) => field.kind === "line" && FILTERS[which](field, draft) && isFound(field))
    .map(({ key }) => key)
    .sort((one, other) => rank(one) - rank(other));
}

/**
 * Gives the `section` to draw, and `reveal`, which lists every changed line.
 * @param {Draft} draft
 */
export function useWording(draft) {
  const [search, setSearch] = useState({ sought: "", which: "all", most: AT_A_TIME });
  const { sought, which, most } = search;
  // Not whenever the draft changes, or a line could leave the list while it is being reworded.
  const found = useMemo(() => find(draft, sought, which), [search]);
  const shown = found.slice(0, most).flatMap((key) => draft.fields[key] ?? []);
  const setter = (/** @type {string} */ name) => (/** @type {string} */ value) =>
    setSearch({ ...search, most: AT_A_TIME, [name]: value });
  const more = () => setSearch({ ...search, most: most + 3 * AT_A_TIME });
  const label = word("settings.wording.search");
  const tally = found.length
    ? word("settings.wording.count", { shown: shown.length, count: found.length })
    : word("settings.wording.none");
  return {
    reveal: () => setSearch({ sought: "", which: "changed", most: Infinity }),
    section: section(
      "wording",
      el(
        ".row.search",
        el(Prompted, { label, value: sought, set: setter("sought") }),
        el(Select, {
          "aria-label": word("settings.wording.which"),
          options: worded("settings.wording", Object.keys(FILTERS)),
          value: which,
          set: setter("which"),
        }),
      ),
      el(".lines", shown.map((field) => el(Line, { key: field.key, draft, field }))),
      el(
        ".row.apart.tally",
        el("span.hint", { role: "status" }, tally),
        found.length > most && pageButton("", word("settings.wording.more"), more),
      ),
    ),
  };
}
