// The overlay's address, and the settings that an open overlay follows at once.

import { Sound } from "../../sound.js";
import { word } from "../../theme.js";
import { Button } from "../../ui/buttons.js";
import { ask, download, orComplain } from "../../ui/client.js";
import { Copier, Input, Select, worded } from "../../ui/fields.js";
import { Box, pageLink } from "../../ui/page.js";
import { el } from "../../ui/preact.js";
import { useReading } from "../../ui/reading.js";
import { useRoom } from "../room.js";

const LAYOUTS = ["full", "stage", "top-left", "top-right", "bottom-left", "bottom-right"];

/** @typedef {{ settings: Wire.OverlaySettings, save: (changes: object) => unknown }} Saving */

/** It reads again when `basis` changes. `saving` is missing where there is no config to save in. */
export function useOverlaySetup(basis = "") {
  /** @type {() => Promise<Wire.OverlaySetup>} */
  const read = () => ask("GET", "overlay");
  const { value, put } = useReading(read, [basis]);
  const save = async (/** @type {object} */ changes) => {
    if (value) put({ ...value, settings: { ...value.settings, ...changes } });
    const saved = await orComplain(ask("PATCH", "overlay", { body: changes }));
    if (value) put(saved ? /** @type {Wire.OverlaySetup} */ (saved) : value);
  };
  const saving = value?.settings ? { settings: value.settings, save } : undefined;
  return { saving, elsewhere: value?.elsewhere };
}

/** @type {(key: string, control: import("../../ui/preact.js").Children) => preact.VNode} */
const labelled = (key, control) => el("label.apart", el("span", word(key)), control);

export function LayoutChoice(/** @type {Saving} */ { settings: { layout, corner }, save }) {
  const value = layout === "compact" ? (corner ?? "bottom-left") : (layout ?? corner ?? "full");
  const set = (/** @type {string} */ chosen) =>
    chosen.includes("-")
      ? save({ layout: "compact", corner: chosen })
      : save({ layout: chosen === "stage" ? chosen : null, corner: null });
  return labelled("control.layout", el(Select, { options: worded("layout", LAYOUTS), value, set }));
}

const trial = new Sound();

function Choices(/** @type {Saving} */ { settings, save }) {
  /** @type {(value: boolean, set: (on: boolean) => void) => preact.VNode} */
  const toggle = (value, set) => el(Input, { field: { kind: "switch" }, value, set });
  const volume = el("input", {
    type: "range",
    max: 100,
    value: settings.volume,
    onChange({ currentTarget: { value } }) {
      trial.volume = Number(value);
      trial.play("safe");
      save({ volume: trial.volume });
    },
  });
  const between = (/** @type {boolean} */ on) => save({ idle: on ? "standings" : "hide" });
  return el(
    ".stack.rules",
    el(LayoutChoice, { settings, save }),
    labelled("control.between", toggle(settings.idle !== "hide", between)),
    labelled("volume", volume),
    labelled("mute", toggle(Boolean(settings.mute), (mute) => save({ mute }))),
  );
}

export function Address() {
  const { hello, show } = useRoom();
  const { channel, channels } = hello;
  const { saving, elsewhere } = useOverlaySetup(JSON.stringify(show.settings));
  // An address without a channel shows practice at first, and the live channel once there is one.
  const isTheOnlyOne = channels.every((each, at) => (at ? each.practice : each.key === channel));
  const path = isTheOnlyOne ? "/overlay" : `/overlay?${new URLSearchParams({ channel })}`;
  const save = () => download("overlay/file", { channel: isTheOnlyOne ? "" : channel });
  const file = el("p", el(Button, { kind: "small", act: save }, word("look.file")));
  const addresses = elsewhere?.map((origin) => origin + path).join(", ");
  const reach = word(addresses ? "control.obs_elsewhere" : "control.obs_only_here", { addresses });
  return el(
    Box,
    { kind: "address", title: word("control.obs") },
    el(Copier, { label: word("control.obs"), text: location.origin + path }),
    el("p.hint", word("control.obs_hint")),
    saving && el(Choices, saving),
    el("p", pageLink("", "/control/look", word("look.link"))),
    elsewhere && [el("p.hint", word("look.file_hint")), file, el("p.hint", reach)],
  );
}
