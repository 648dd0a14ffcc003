// Finding someone, to kick, block or seat them; and who is blocked, or has a seat waiting.

import { word } from "../../theme.js";
import { Confirmed } from "../../ui/buttons.js";
import { Prompted } from "../../ui/fields.js";
import { Box } from "../../ui/page.js";
import { el, useRef, useState } from "../../ui/preact.js";
import { command, read, send, useRoom, useRoomReading } from "../room.js";

/** `actions` are by their words' keys. One that is not on offer leaves its room empty. */
function Person({ kind = "", name, notes = [], actions, onArmed }) {
  const note = notes.filter(Boolean).join(" · ");
  const button = ([key, act]) =>
    act
      ? el(Confirmed, { key, kind: "small", act, onArmed }, word(`players.${key}`))
      : el("span.vacant", { key });
  return el(
    `li.row.${kind}`,
    el("span.name", el("bdi", name), note && el("small.hint", note)),
    el(".row", { role: "group", "aria-label": name }, Object.entries(actions).map(button)),
  );
}

function byName(name, ...verbs) {
  return Object.fromEntries(verbs.map((verb) => [verb, name && (() => command(verb, name))]));
}

function Found({ found, onArmed }) {
  const { show } = useRoom();
  const { players, more, sought, is_blocked: isBlocked } = found;
  const isSame = (one, other) => one.toLowerCase() === other.toLowerCase();
  const player = ({ id, name, login, playing }) =>
    el(Person, {
      key: `${show.id} ${id}`,
      kind: playing ? "" : "gone",
      name,
      notes: [!isSame(login, name) && login, !playing && word("players.not_in")],
      actions: {
        ...(sought ? byName(login, "seat", "block") : byName(login, "block")),
        kick: playing && (() => send({ do: "kick", player: id })),
      },
      onArmed,
    });
  const isListed = players.some(({ name, login }) => isSame(name, sought) || isSame(login, sought));
  const stranger = el(Person, {
    key: sought,
    kind: "stranger",
    name: sought,
    notes: [word(isBlocked ? "players.is_blocked" : "players.stranger")],
    actions: isBlocked ? byName(sought, "unblock") : byName(sought, "seat", "block"),
    onArmed,
  });
  return [
    el("ul.lines.found", players.map(player)),
    more > 0 && el("p.hint", word("players.more", { count: more })),
    sought && !isListed && el("ul.lines", stranger),
    !sought && !players.length && el("p.hint", word("players.none")),
  ];
}

function Blocked() {
  const { blocked } = useRoom().state;
  const person = ({ id, masked }) =>
    el(Person, { key: id, name: masked, actions: { unblock: () => send({ do: "unblock", id }) } });
  if (!blocked.length) return null;
  return el(
    "details.blocked",
    el("summary", word("players.blocked", { count: blocked.length })),
    el("ul.lines", blocked.map(person)),
  );
}

export function Players() {
  const { show, state } = useRoom();
  const [typed, setTyped] = useState("");
  const [armed, setArmed] = useState(false);
  const sought = typed.trim().replace(/^@/, "");
  const { value } = useRoomReading(
    async () => ({ sought, bans: state.bans, ...(await read("players", { name: sought })) }),
    [sought, show.id, show.frame?.record, state.bans, state.blocked.length],
  );
  // While a press waits to be confirmed, no row moves, unless a name has to be hidden.
  const shown = useRef();
  if (!armed || value?.bans !== shown.current?.bans) shown.current = value;
  return el(
    Box,
    { kind: "players", title: word("control.players") },
    el(Prompted, {
      type: "search",
      maxlength: 50,
      label: word("players.find"),
      value: typed,
      set: setTyped,
    }),
    shown.current && el(Found, { found: shown.current, onArmed: setArmed }),
    state.promised.length > 0 &&
      el("b.promised", word("players.promised", { players: state.promised.join(", ") })),
    el(Blocked),
  );
}
