// Puts together the overlay's address.

import { fill, html } from "../dom.js";
import { Sound } from "../sound.js";
import { word } from "../theme.js";
import { box, button } from "./parts.js";

const LAYOUTS = ["full", "top-left", "top-right", "bottom-left", "bottom-right"];

export function address({ channel, channels }) {
  const sound = new Sound({});
  const write = () => {
    const query = new URLSearchParams();
    if (channels.length > 1) query.set("channel", channel);
    if (layout.value !== "full") query.set("corner", layout.value);
    if (!leaders.checked) query.set("idle", "hide");
    if (sound.muted) query.set("mute", 1);
    else query.set("volume", sound.volume);
    field.value = `${location.origin}/overlay?${query}`;
    fill(copy, word("control.copy"));
  };
  const layout = html(
    "select",
    { onchange: write },
    LAYOUTS.map((value) => html("option", { value }, word(`layout.${value}`))),
  );
  const leaders = html("input", { type: "checkbox", checked: true, onchange: write });
  const field = html("input", { type: "text", readonly: true, "aria-label": word("control.obs") });
  const copy = button("", "", () => {
    field.select();
    // OBS denies a dock the newer clipboard API.
    if (document.execCommand("copy")) fill(copy, word("control.copied"));
  });
  write();
  return box(
    "address",
    word("control.obs"),
    html(
      ".rules",
      html("label", html("span", word("control.layout")), layout),
      html("label", html("span", word("control.between")), leaders),
    ),
    sound.controls(write),
    html(".row", field, copy),
    html("p.hint", word("control.obs_hint")),
  );
}
