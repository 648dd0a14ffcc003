// What needs attention, with a link to the page that mends it if the streamer is looking.

import { word } from "../theme.js";
import { pageAddress } from "../ui/client.js";
import { el } from "../ui/preact.js";
import { read, useRoom, useRoomReading } from "./room.js";

const LOOK_EVERY = 2000;

function banner(text, path, label) {
  return el(
    "p.banner.ill",
    el("span", text),
    path && el("a.button", { href: pageAddress(path) }, word(label)),
  );
}

function Config() {
  const { value } = useRoomReading(() => read("settings/problem"), [], { every: LOOK_EVERY });
  return value?.problem && banner(value.problem, "/control/settings", "settings.title");
}

export function Trouble() {
  const { hello, state, lost, isPractice } = useRoom();
  if (lost) return null; // None of it is known any more.
  const { offline } = state;
  const setup = hello.extras.includes("setup") && "/control/setup";
  const isDown = setup && !isPractice && offline && offline !== "connecting";
  const address = `${location.origin}/overlay`;
  const hasMoved = hello.usual_port > 0 && hello.usual_port !== Number(location.port);
  return [
    offline === hello.no_overlay
      ? banner(word("control.no_overlay"), setup, "control.how")
      : isDown && banner(word("control.down"), setup, "control.mend"),
    hasMoved && !state.overlays && banner(word("control.moved", { address })),
    hello.extras.includes("settings") && el(Config),
  ];
}
