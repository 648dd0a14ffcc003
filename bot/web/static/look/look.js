// The streamer's own look. Each change is saved as it is made, and shows on stream at once.

import { Sound } from "../sound.js";
import { setTheme, word } from "../theme.js";
import { pageButton } from "../ui/buttons.js";
import { ask } from "../ui/client.js";
import { Select, worded } from "../ui/fields.js";
import { Box, draw, Header } from "../ui/page.js";
import { el, useLayoutEffect, useRef, useState } from "../ui/preact.js";
import { useReading } from "../ui/reading.js";
import { COLORS, contrast } from "./own_colors.js";

/**
 * @typedef {Wire.OwnLook} OwnLook
 * @typedef {keyof typeof COLORS} Color
 * @typedef {(change: () => Promise<OwnLook>) => Promise<string>} Save
 * @typedef {{ look: OwnLook, show: (look: OwnLook) => void, save: Save, most: number }} Props
 */

/** @type {Record<string, string>} */
const LAYOUTS = { stage: "layout=stage", full: "layout=full", "bottom-left": "corner=bottom-left" };
/** @type {Record<string, number>} */
const READABLE = { text: 4.5, highlight: 3 }; // The least contrast with the panels.
const MEGABYTE = 2 ** 20;
const sound = new Sound();

/** @param {Props & { name: Color }} props */
function ColorRow({ name, look, show, save }) {
  const [mistake, setMistake] = useState("");
  const usual = getComputedStyle(document.documentElement);
  const shown = (/** @type {Color} */ of) =>
    look.colors[of] ?? usual.getPropertyValue(COLORS[of]).trim();
  const tryOn = (/** @type {string} */ value) =>
    show({ ...look, colors: { ...look.colors, [name]: value } });
  const set = (/** @type {string | null} */ value) =>
    save(() => ask("PATCH", "look/colors", { body: { [name]: value } })).then(setMistake);
  const isFaint = contrast(shown(name), shown("panels")) < READABLE[name];
  return el(
    ".row.choice",
    { tabindex: -1 },
    el("label", { for: name }, word(`look.color.${name}`)),
    look.colors[name] && pageButton("small", word("settings.reset"), () => set(null)),
    el("input", {
      id: name,
      type: "color",
      value: shown(name),
      onInput: (event) => tryOn(event.currentTarget.value),
      onChange: (event) => set(event.currentTarget.value),
    }),
    el("p.mistake", { role: "status" }, mistake || (isFaint && word("look.faint"))),
  );
}

/** @param {Props & { slot: string, label: string }} props */
function FileRow({ slot, label, look, save, most }) {
  const [mistake, setMistake] = useState("");
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [path, isOwn, isLogo] = [`look/files/${slot}`, slot in look.files, slot === "logo"];
  const accept = isLogo ? ".png,.jpg,.jpeg,.gif,.webp" : "audio/*,.mp4,.webm";
  const upload = async (/** @type {File} */ body) => {
    if (body.size > most * MEGABYTE) throw new Error(word("look.too_big", { most }));
    try {
      // The bot sees only how a file begins. A browser can tell whether all of it works.
      if (isLogo) await createImageBitmap(body);
      else await new OfflineAudioContext(1, 1, 44100).decodeAudioData(await body.arrayBuffer());
    } catch {
      throw new Error(word(isLogo ? "notice.not_a_picture" : "notice.not_a_sound"));
    }
    return /** @type {Promise<OwnLook>} */ (ask("PUT", path, { body }));
  };
  const onChange = (/** @type {{ currentTarget: HTMLInputElement }} */ { currentTarget: input }) => {
    const file = input.files?.[0];
    if (file) save(() => upload(file)).then(setMistake);
    input.value = ""; // So that the same file can be chosen again.
  };
  const remove = () => save(() => ask("DELETE", path)).then(setMistake);
  return el(
    ".row.choice",
    { role: "group", "aria-label": label, tabindex: -1 },
    el("span", label, " ", isOwn && el("b", word("look.own"))),
    isOwn && pageButton("small", word("look.remove"), remove),
    !isLogo && pageButton("small", word("look.listen"), () => sound.play(slot)),
    pageButton("small", word("look.choose"), () => ref.current?.click()),
    el("input", { ref, type: "file", accept, hidden: true, onChange }),
    el("p.mistake", { role: "status" }, mistake),
  );
}

/** @param {{ look: OwnLook }} props */
function Preview({ look }) {
  const [value, set] = useState("stage");
  const tell = () => frames[0]?.postMessage(look, location.origin);
  useLayoutEffect(tell, [look]);
  const src = `/overlay?sample&mute&${LAYOUTS[value]}`;
  const options = worded("layout", Object.keys(LAYOUTS));
  return el(
    "section.box.preview",
    el("iframe", { title: word("look.preview"), src, onLoad: tell }),
    el(Select, { "aria-label": word("control.layout"), options, value, set }),
  );
}

/** @param {Wire.LookPage} props */
function Look({ look: first, sounds, most_bytes: mostBytes }) {
  const [look, show] = useState(first); // With a colour that is still being chosen.
  const saving = useRef(Promise.resolve(first));
  sound.own = look.files;
  /** One at a time, so that the last change made stays. Gives why not, or "". @type {Save} */
  const save = async (change) => {
    const before = saving.current;
    const changed = before.then(change);
    saving.current = changed.catch(() => before);
    show({ ...(await saving.current) });
    return changed.then(() => "", (refused) => refused.message);
  };
  const props = { look, show, save, most: mostBytes / MEGABYTE };
  const colors = /** @type {Color[]} */ (Object.keys(COLORS));
  const sections = {
    colors: colors.map((name) => el(ColorRow, { ...props, name })),
    logo: el(FileRow, { ...props, slot: "logo", label: word("look.picture") }),
    sounds: sounds.map((slot) => el(FileRow, { ...props, slot, label: word(`look.sound.${slot}`) })),
  };
  const boxes = Object.entries(sections).map(([name, rows]) =>
    el(Box, { title: word(`look.${name}`) }, el("p.hint", word(`look.${name}_hint`, props)), rows),
  );
  return el("main.stack", el(Preview, { look }), el(".stack", boxes));
}

function Page() {
  /** @type {{ value?: Wire.LookPage, problem?: string }} */
  const { value, problem } = useReading(() => ask("GET", "look"));
  if (!value) return el("p.mistake", { role: "alert" }, problem);
  setTheme(value.theme);
  return [el(Header, { title: word("look.title") }), el(Look, value)];
}

draw(el(Page));
