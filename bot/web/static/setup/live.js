// Once there is a chat: the overlay's address, its light, and what can be done about each chat.

import { pageAddress } from "../control/api.js";
import { button, confirmed, copier, layoutChoice, light } from "../control/parts.js";
import { html, refill } from "../dom.js";
import { word } from "../theme.js";
import { findingList } from "./findings.js";
import { prose } from "./prose.js";

function overlay(channel, isOnlyOne) {
  const address = copier(word("control.obs"));
  const write = () => {
    const url = new URL("/overlay", location.origin);
    if (!isOnlyOne) url.searchParams.set("channel", channel.key);
    layout.addTo(url.searchParams);
    address.show(url.href);
  };
  const layout = layoutChoice(write);
  write();
  const name = !isOnlyOne && html("b", channel.name);
  const lamp = html("p.lamp", { role: "status" });
  return {
    element: html(".stack", name, layout.element, address.element, lamp),
    update(isOpen) {
      lamp.classList.toggle("well", isOpen);
      refill(lamp, isOpen, () => word(isOpen ? "setup.obs_connected" : "setup.obs_waiting"));
    },
  };
}

function placeView({ platform, way, can_test: canTest, logs_in: logsIn, channels }, act, ask) {
  const check = (label, how) =>
    button("", word(label), () => act({ do: "check", platform, ...how }));
  const health = ({ name, offline }) =>
    html(
      ".row",
      html("b", name),
      light(!offline, offline ? html("span", prose(offline)) : word("control.connected")),
    );
  return html(
    ".stack.place",
    html("h3", word(`setup.way.${way}`)),
    channels.map(health),
    html(
      ".row",
      button("", word("setup.change"), () => ask(way)),
      check("setup.check_again"),
      canTest && check("setup.send_test_line", { test_line: true }),
      logsIn && check("setup.log_in_again", { new_login: true }),
      confirmed("", word("setup.remove"), () => act({ do: "remove", platform })),
    ),
  );
}

export function liveView(act, ask) {
  const [heading, addresses, results, chats] = ["h2", ".stack", ".stack", ".stack"].map((it) =>
    html(it),
  );
  const needsOverlay = html("p.hint", word("setup.needs_overlay"));
  const element = html(
    ".stack.live",
    html("section.box.outcome", heading, results),
    html(
      "section.box",
      html("h2", word("setup.obs")),
      html("p", word("setup.obs_how")),
      html("p.hint", word("setup.obs_size")),
      addresses,
      needsOverlay,
      html("p.hint", word("setup.party")),
      html("a.button.main.big", { href: pageAddress("/control") }, word("setup.finish")),
    ),
    html(
      "section.box.chats",
      html("h2", word("setup.chats")),
      chats,
      html(
        ".row",
        button("small", word("setup.another_way"), () => ask()),
      ),
    ),
  );
  let overlays;
  return {
    element,
    update({ attempt: { account, findings }, places }) {
      const channels = places.flatMap((place) => place.channels);
      const names = channels.map((channel) => channel.name).join(", ");
      const isLive = channels.length && channels.every((channel) => !channel.offline);
      const isDown = channels.some(({ offline }) => offline && offline !== "connecting");
      element.classList.toggle("down", isDown);
      const title = word(isLive ? "setup.live" : "setup.saved", { names });
      refill(heading, title, () => title);
      // What passed earlier would mislead once a chat is down.
      const shown = findings.filter(({ level }) => !isDown || level !== "ok");
      refill(results, [account, shown, isDown], () => [
        account && !isDown && html("p", word("setup.speaks_as", { account })),
        shown.length > 0 && findingList(shown),
      ]);
      const keys = channels.map((channel) => channel.key);
      refill(addresses, keys, () => {
        overlays = channels.map((channel) => overlay(channel, channels.length === 1));
        return overlays.map((each) => each.element);
      });
      channels.forEach((channel, at) => overlays[at].update(channel.overlay));
      needsOverlay.hidden = places.every((place) => place.speaks);
      const health = [places.map((place) => place.way), keys, channels.map((it) => it.offline)];
      refill(chats, health, () => places.map((place) => placeView(place, act, ask)));
    },
  };
}
