// The tunnel that Sixshot starts for mods elsewhere: how it stands, its one button, and its alarm.

import { word } from "../../theme.js";
import { Button, Confirmed, pageButton, useWary } from "../../ui/buttons.js";
import { banner } from "../../ui/page.js";
import { el, useEffect } from "../../ui/preact.js";
import { post, read, useRoomReading } from "../room.js";

const LOOK_EVERY = 1000; // Milliseconds.
const LAMPS = { off: "", starting: "", open: "well", cut_off: "ill", failed: "ill" };

/** `changed` has it read again. @param {Wire.Quick & { changed: () => void }} props */
export function QuickTunnel({ state, why, is_installed: isInstalled, folder, downloads, changed }) {
  const isRunning = state !== "off" && state !== "failed";
  const wary = useWary(isRunning);
  useEffect(() => {
    if (state === "off") return;
    const timer = setInterval(changed, LOOK_EVERY);
    return () => clearInterval(timer);
  }, [state === "off"]);
  if (!(isRunning || isInstalled)) {
    const link = el("a", { href: downloads, target: "_blank", rel: "noreferrer" }, word("tunnel.get"));
    return [el("p.hint", word("tunnel.missing", { folder })), el("p", link)];
  }
  const act = () => post(isRunning ? "tunnel/stop" : "tunnel/start").finally(changed);
  return [
    el(`p.lamp.${LAMPS[state]}`, { "aria-live": "polite" }, word(`tunnel.${state}`)),
    el("p.mistake", why),
    isRunning
      ? el(Confirmed, { wary, act }, word("tunnel.stop"))
      : el(Button, { wary, act }, word("tunnel.start")),
  ];
}

/** For the top of the room. @param {{ turnToMods: () => void }} props */
export function TunnelTrouble({ turnToMods }) {
  /** @type {{ value?: Wire.Quick["state"] }} */
  const { value: state } = useRoomReading(() => read("tunnel"), [], { every: 2 * LOOK_EVERY });
  if (state !== "failed") return banner("ill", state === "cut_off" && word("tunnel.cut_off"));
  const choices = el(
    "span.row",
    pageButton("", word("control.mend"), turnToMods),
    el(Button, { act: () => post("tunnel/stop") }, word("tunnel.leave_off")),
  );
  return banner("ill", word("tunnel.ended"), choices);
}
