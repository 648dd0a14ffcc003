// What needs attention, with a link to the page that mends it if the streamer is looking.

import { word } from "../theme.js";
import { banner, pageLink } from "../ui/page.js";
import { el } from "../ui/preact.js";
import { read, useRoom, useRoomReading } from "./room.js";
import { TunnelTrouble } from "./links/tunnel.js";

const LOOK_EVERY = 2000;

const ill = (text, path, label) =>
  banner("ill", text, path && pageLink("button", path, word(label)));

/** Nothing for a mod, or where there is no config. */
export function useConfigStatus() {
  const hasConfig = useRoom().hello.extras.includes("settings");
  const status = async () => (hasConfig ? read("settings/problem") : undefined);
  return useRoomReading(status, [], { every: LOOK_EVERY }).value;
}

export function Trouble({ config, turnToMods }) {
  const { hello, state, lost, isPractice } = useRoom();
  if (lost) return null; // None of it is known any more.
  const { offline } = state;
  const setup = hello.extras.includes("setup") && "/control/setup";
  const mend = setup || (hello.extras.includes("settings") && "/control/settings");
  const isDown = mend && !isPractice && offline && offline !== "connecting";
  const address = `${location.origin}/overlay`;
  const hasMoved = hello.usual_port > 0 && hello.usual_port !== Number(location.port || 80);
  return [
    offline === hello.no_overlay
      ? ill(word("control.no_overlay"), setup, "control.how")
      : isDown && ill(word("control.down"), mend, "control.mend"),
    hasMoved && !state.overlays && ill(word("control.moved", { address })),
    ill(config?.is_stuck ? word("control.stuck", config) : config?.problem, "/control/settings", "control.mend"),
    hello.extras.includes("settings") && el(TunnelTrouble, { turnToMods }),
  ];
}
