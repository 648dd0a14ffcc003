// Puts together the overlay's address.

import { html } from "../dom.js";
import { Sound } from "../sound.js";
import { word } from "../theme.js";
import { pageAddress } from "./api.js";
import { box, copier } from "./parts.js";

const LAYOUTS = ["full", "stage", "top-left", "top-right", "bottom-left", "bottom-right"];

export function layoutChoice(onchange) {
  const option = (value) => html("option", { value }, word(`layout.${value}`));
  const select = html("select", { onchange }, LAYOUTS.map(option));
  return {
    element: html("label.row", html("span", word("control.layout")), select),
    addTo(query) {
      if (select.value === "stage") query.set("layout", "stage");
      else if (select.value !== "full") query.set("corner", select.value);
    },
  };
}

/** A page for OBS to open from its own disk, which goes to the overlay once the bot answers. */
function waitingFile(overlay) {
  const script = `
    setInterval(() => {
      const probe = new Image();
      probe.onload = () => location.replace(${JSON.stringify(overlay)});
      probe.src = ${JSON.stringify(`${location.origin}/running.svg?`)} + Date.now();
    }, 2000);`;
  const page = `<!doctype html><title>Sixshot</title><script>${script}</script>`;
  return `data:text/html;charset=utf-8,${encodeURIComponent(page)}`;
}

export function address({ channel, channels }) {
  // An address without a channel shows practice at first, and the live channel once there is one.
  const isTheOnlyOne = channels.every((each, at) => (at ? each.practice : each.key === channel));
  const sound = new Sound({});
  const write = () => {
    const query = new URLSearchParams();
    if (!isTheOnlyOne) query.set("channel", channel);
    layout.addTo(query);
    if (!leaders.checked) query.set("idle", "hide");
    if (sound.muted) query.set("mute", 1);
    else query.set("volume", sound.volume);
    const overlay = `${location.origin}/overlay?${query}`;
    written.show(overlay);
    file.href = waitingFile(overlay);
  };
  const layout = layoutChoice(write);
  const leaders = html("input", { type: "checkbox", checked: true, onchange: write });
  const written = copier(word("control.obs"));
  const file = html("a", { download: "Sixshot overlay.html" }, word("look.file"));
  write();
  return box(
    "address",
    word("control.obs"),
    html(
      ".rules",
      layout.element,
      html("label", html("span", word("control.between")), leaders),
    ),
    sound.controls(write),
    written.element,
    html("p.hint", word("control.obs_hint")),
    html("p", html("a", { href: pageAddress("/control/look") }, word("look.link"))),
    html("p.hint", word("look.file_hint"), " ", file),
  );
}
