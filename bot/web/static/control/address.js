// Puts together the overlay's address.

import { Sound } from "../sound.js";
import { word } from "../theme.js";
import { Copier, Input, Select, worded } from "../ui/fields.js";
import { Box, pageLink } from "../ui/page.js";
import { el, Plain, useMemo, useState } from "../ui/preact.js";
import { useRoom } from "./room.js";

const LAYOUTS = ["full", "stage", "top-left", "top-right", "bottom-left", "bottom-right"];

/** Gives the `choice` to draw, and the options that it adds to the overlay's address. */
export function useLayoutChoice() {
  const [value, set] = useState(LAYOUTS[0]);
  const query = new URLSearchParams();
  if (value !== "full") query.set(value === "stage" ? "layout" : "corner", value);
  const select = el(Select, { options: worded("layout", LAYOUTS), value, set });
  return { query, choice: el("label.row", el("span", word("control.layout")), select) };
}

/** A page for OBS to open from its own disk, which goes to the overlay once the bot answers. */
function waitingFile(/** @type {string} */ overlay) {
  const script = `
    setInterval(() => {
      const probe = new Image();
      probe.onload = () => location.replace(${JSON.stringify(overlay)});
      probe.src = ${JSON.stringify(`${location.origin}/running.svg?`)} + Date.now();
    }, 2000);`;
  const page = `<!doctype html><title>Sixshot</title><script>${script}</script>`;
  return `data:text/html;charset=utf-8,${encodeURIComponent(page)}`;
}

export function Address() {
  const { channel, channels } = useRoom().hello;
  const { query, choice } = useLayoutChoice();
  const [leaders, setLeaders] = useState(true);
  const [, setChanges] = useState(0);
  const sound = useMemo(() => new Sound({}), []);
  const knobs = useMemo(() => sound.controls(() => setChanges((count) => count + 1)), []);
  // An address without a channel shows practice at first, and the live channel once there is one.
  const isTheOnlyOne = channels.every((each, at) => (at ? each.practice : each.key === channel));
  if (!isTheOnlyOne) query.set("channel", channel);
  if (!leaders) query.set("idle", "hide");
  query.set(sound.muted ? "mute" : "volume", sound.muted ? "1" : String(sound.volume));
  const address = `${location.origin}/overlay?${query}`;
  const between = el(Input, { field: { kind: "switch" }, value: leaders, set: setLeaders });
  const file = { download: "Sixshot overlay.html", href: waitingFile(address) };
  return el(
    Box,
    { kind: "address", title: word("control.obs") },
    el(".stack.rules", choice, el("label.apart", el("span", word("control.between")), between)),
    el(Plain, { content: knobs }),
    el(Copier, { label: word("control.obs"), address }),
    el("p.hint", word("control.obs_hint")),
    el("p", pageLink("", "/control/look", word("look.link"))),
    el("p.hint", word("look.file_hint"), " ", el("a", file, word("look.file"))),
  );
}
