// The keys that the streamer gives out: a link for each mod, and a Stream Deck's addresses.
// The bot keeps no key, so each is shown only by the page that made it.

import { word } from "../../theme.js";
import { Button, Confirmed, Form } from "../../ui/buttons.js";
import { Copier, Prompted, Select } from "../../ui/fields.js";
import { Box } from "../../ui/page.js";
import { el, useEffect, useState } from "../../ui/preact.js";
import { post, read, useRoom, useRoomReading } from "../room.js";
import { QuickTunnel } from "./tunnel.js";

/**
 * @typedef {Wire.Keys & {
 *   make: (wanted: Wire.WantedKey) => Promise<Wire.MadeKey | null>,
 *   changed: () => void,
 *   renewAll: () => Promise<Wire.MadeKey[] | null>,
 *   revoke: (holder: Wire.KeyHolder) => unknown,
 *   setTunnel: (tunnel: Wire.NewTunnel) => Promise<unknown>,
 * }} Props
 */

const DECK = /** @type {const} */ ({ name: "Stream Deck", grant: "buttons" });

/** A button after which a key no longer works. */
function ending(/** @type {string} */ label, /** @type {() => unknown} */ act) {
  return el(Confirmed, { kind: "small", act }, word(label));
}

/**
 * One field and its button. What was typed stays until `send` succeeds.
 * @param {{ label: string, button: string, saved?: string, send: (text: string) => unknown }} props
 */
function OneField({ label, button, saved = "", send }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const value = typed ?? saved;
  return el(
    Form,
    { kind: "row", act: async () => (await send(value)) && setTyped(null) },
    el(Prompted, { label: word(label), value, set: setTyped }),
    el(Button, word(button)),
  );
}

/** @param {Props} props */
function Mods(props) {
  const { holders, outdated, tunnel, quick, changed, revoke, setTunnel } = props;
  const mods = holders.filter(({ grant }) => grant === "mod");
  const origin = quick.url || tunnel.url;
  const send = (/** @type {string} */ url) => setTunnel({ url });
  const [made, setMade] = useState(/** @type {Wire.MadeKey[]} */ ([]));
  const make = async (/** @type {string} */ name, replace = false) => {
    const answer = await props.make({ name, replace });
    if (answer) setMade([answer, ...made]);
    return answer;
  };
  const renewAll = async () => setMade((await props.renewAll()) ?? []);
  const link = (/** @type {Wire.MadeKey} */ { name, key }) => [
    el(Copier, {
      label: word("mods.link", { name }),
      text: `${origin || location.origin}/control?key=${key}`,
    }),
    el("p.hint", word(origin ? "mods.link_hint" : "mods.only_here", { name })),
  ];
  const row = (/** @type {Wire.KeyHolder} */ { name }) => {
    const renew = ending("mods.renew", () => make(name, true));
    const choices = el(".row", renew, ending("mods.revoke", () => revoke({ name })));
    const latest = made.find((each) => each.name === name);
    const shown = outdated.includes(name) ? el("p.hint", word("mods.outdated")) : latest && link(latest);
    return el("li.stack", { key: name }, el(".row", el("bdi.name", name), choices), shown);
  };
  // Where no link works any more, there is nothing to lose and so nothing to confirm.
  const renewal =
    outdated.length === mods.length
      ? el(Button, { kind: "main", act: renewAll }, word("mods.renew_all"))
      : mods.length > 1 && el(Confirmed, { act: renewAll }, word("mods.renew_all"));
  return el(
    Box,
    { kind: "mods", title: word("mods.title") },
    el(QuickTunnel, { ...quick, changed }),
    el(OneField, { label: "mods.name", button: "mods.make", send: make }),
    mods.length > 0 && renewal,
    el("ul.lines", mods.map(row)),
    !quick.url && [
      el("p.hint", word("mods.tunnel_hint", { target: tunnel.target })),
      el(OneField, { label: "mods.tunnel", button: "mods.save", saved: tunnel.url, send }),
      el("p.mistake", tunnel.problem),
    ],
  );
}

/** @param {Props} props */
function Deck({ holders, buttons, make, revoke }) {
  const { hello, isPractice } = useRoom();
  const [key, setKey] = useState("");
  const [button, set] = useState(Object.keys(buttons)[0]);
  const hasKey = holders.some(({ grant }) => grant === DECK.grant);
  const renew = async () => setKey((await make({ ...DECK, replace: true }))?.key ?? "");
  // An address without a channel is for practice at first, and for the live one once there is one.
  const isOneOfMany = !isPractice && hello.channels.filter((each) => !each.practice).length > 1;
  const query = new URLSearchParams({ key, ...(isOneOfMany && { channel: hello.channel }) });
  const address = `${location.origin}/deck/${button}?${query}`;
  const addresses = [
    el(Select, { "aria-label": word("deck.button"), options: buttons, value: button, set }),
    el(Copier, { label: word("deck.address"), text: address }),
  ];
  return el(
    Box,
    { kind: "deck", title: word("deck.title") },
    hasKey && key && addresses,
    el("p.hint", word(!hasKey ? "deck.pitch" : key ? "deck.hint" : "deck.made_before")),
    el(
      ".row",
      hasKey
        ? [ending("deck.renew", renew), ending("mods.revoke", () => revoke(DECK))]
        : el(Button, { act: renew }, word("deck.make")),
    ),
  );
}

export function Keys() {
  const [changes, setChanges] = useState(0);
  const changed = () => setChanges((count) => count + 1);
  /** @type {{ value?: Wire.Keys }} */
  const { value } = useRoomReading(() => read("invites"), [changes]);
  // The command line or an edit to the config may have been used meanwhile.
  useEffect(() => {
    addEventListener("focus", changed);
    return () => removeEventListener("focus", changed);
  }, []);
  if (!value) return null;
  /** @type {(path: string) => (body?: unknown) => Promise<any>} */
  const poster = (path) => (body) => post(path, body).finally(changed);
  const paths = ["invites", "invites/revoke", "invites/tunnel", "invites/renew"];
  const [make, revoke, setTunnel, renewAll] = paths.map(poster);
  const props = { ...value, changed, make, revoke, setTunnel, renewAll };
  return [el(Mods, props), el(Deck, props)];
}
