// Once there is a chat: the overlay's address, its light, and what can be done about each chat.

import { LayoutChoice, useOverlaySetup } from "../control/links/address.js";
import { word } from "../theme.js";
import { Button, Confirmed } from "../ui/buttons.js";
import { Copier } from "../ui/fields.js";
import { Box, pageLink } from "../ui/page.js";
import { el, useState } from "../ui/preact.js";
import { channelLight, findingList } from "./findings.js";

/** @typedef {{ act: import("./setup.js").Act, edit: (method?: string) => unknown }} Actions */

/** @param {{ channel: Wire.ChannelStatus, isOnlyOne: boolean }} props */
function Overlay({ channel: { key, health, overlay }, isOnlyOne }) {
  const query = new URLSearchParams(isOnlyOne ? {} : { channel: key });
  const address = Object.assign(new URL("/overlay", location.origin), { search: query }).href;
  const lamp = word(overlay ? "setup.obs_connected" : "setup.obs_waiting");
  return el(
    ".stack",
    !isOnlyOne && el("b", health.name),
    el(Copier, { label: word("control.obs"), text: address }),
    el(`p.lamp.${overlay ? "well" : ""}`, { role: "status" }, lamp),
  );
}

/** @param {Actions & { chat: Wire.ChatStatus }} props */
function Chat({ chat: { platform, method, can_test, logs_in, has_login, channels }, act, edit }) {
  const [warning, warn] = useState("");
  /** @type {(step: "remove" | "logout", label: string) => ReturnType<typeof el>} */
  const leaving = (step, label) => {
    const text = has_login ? word(`setup.${label}_sure`) : "";
    const onArmed = (/** @type {boolean} */ armed) => warn(armed ? text : "");
    return el(Confirmed, { act: () => act({ do: step, platform }), onArmed }, word(`setup.${label}`));
  };
  const check = (/** @type {string} */ label, how = {}) =>
    el(Button, { act: () => act({ do: "check", platform, ...how }) }, word(`setup.${label}`));
  return el(
    ".stack.chat",
    el("h3", word(`setup.way.${method}`)),
    channels.map(({ health }) => channelLight(health)),
    el(
      ".row",
      el(Button, { act: () => edit(method) }, word("setup.change")),
      check("check_again"),
      can_test && check("send_test_line", { test_line: true }),
      logs_in && check("log_in_again", { new_login: true }),
      has_login && leaving("logout", "log_out"),
      leaving("remove", "remove"),
    ),
    el("p.mistake", { role: "alert" }, warning),
  );
}

/**
 * @param {Actions & { attempt: Wire.Progress, chats: Wire.ChatStatus[], preset?: ?string }} props
 */
export function Live({ attempt: { account, findings = [] }, chats, preset, act, edit }) {
  const channels = chats.flatMap((chat) => chat.channels);
  const names = channels.map(({ health }) => health.name).join(", ");
  const isLive = channels.length > 0 && channels.every(({ health }) => !health.offline);
  const isDown = channels.some(({ health }) => health.offline && !health.is_connecting);
  const isOnlyOne = channels.length === 1;
  const { saving } = useOverlaySetup();
  return el(
    `.stack.${isDown ? "down" : ""}`,
    el(
      Box,
      { kind: "outcome", title: word(isLive ? "setup.live" : "setup.saved", { names }) },
      // What passed earlier would mislead once a chat is down.
      account && !isDown && el("p", word("setup.speaks_as", { account })),
      findingList(findings.filter(({ level }) => !isDown || level !== "ok")),
    ),
    el(
      Box,
      { title: word("setup.obs") },
      el("p", word("setup.obs_how")),
      el("p.hint", word("setup.obs_size")),
      saving && el(LayoutChoice, saving),
      channels.map((channel) => el(Overlay, { key: channel.key, channel, isOnlyOne })),
      chats.some((chat) => !chat.speaks) && el("p.hint", word("setup.needs_overlay")),
      preset && el("p.hint", word(`setup.${preset}`)),
      pageLink("button.main.big", "/control", word("setup.finish")),
    ),
    el(
      Box,
      { kind: "chats", title: word("setup.chats") },
      chats.map((chat) => el(Chat, { key: chat.platform, chat, act, edit })),
      el(".row", el(Button, { kind: "small", act: () => edit() }, word("setup.another_way"))),
    ),
  );
}
