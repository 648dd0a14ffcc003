// A night's moments: replay one on the overlay, or copy them all as timestamps for the recording.

import { word } from "../../theme.js";
import { Button } from "../../ui/buttons.js";
import { ask, orComplain } from "../../ui/client.js";
import { Copier, Labelled } from "../../ui/fields.js";
import { el, useState } from "../../ui/preact.js";
import { dated, Folded, read, useRoom, useRoomReading } from "../room.js";

/** @type {(seconds: number) => string} */
function elapsed(seconds) {
  const padded = (/** @type {number} */ part) => `${Math.floor(part) % 60}`.padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${padded(seconds / 60)}:${padded(seconds)}`;
}

/**
 * The stream began when the clock last read `time`, before the newest moment. Any that came
 * before that are not in the recording.
 * @type {(newestFirst: Wire.ListedMoment[], time: string) => string}
 */
function timestamps(newestFirst, time) {
  const newest = new Date(newestFirst[0].at);
  const [hours, minutes, seconds = 0] = time.split(":").map(Number);
  const began = new Date(newest);
  began.setHours(hours, minutes, seconds, 0);
  if (began > newest) began.setDate(began.getDate() - 1);
  const rows = newestFirst.flatMap(({ at, title, text }) => {
    const since = (Date.parse(at) - began.getTime()) / 1000;
    return since < 0 ? [] : word("moments.timestamp", { time: elapsed(since), title, text });
  });
  return rows.reverse().join("\n");
}

/** @param {Wire.ListedMoment} moment */
function row({ game, move, at, title, text }) {
  const time = new Date(at).toLocaleTimeString([], { timeStyle: "short" });
  const replay = () => orComplain(ask("POST", `games/${game}/replay`, { query: { moment: move } }));
  return el(
    "li.row",
    { key: `${game}.${move}` },
    el("p.name", text, el("small.hint", word("moments.where", { time, game, title, move }))),
    el(Button, { kind: "small", act: replay }, word("moments.replay")),
  );
}

function List() {
  const { show, state } = useRoom();
  const [night, setNight] = useState("");
  const [began, setBegan] = useState("");
  const { value, problem } = useRoomReading(
    () => /** @type {Promise<Wire.MomentList>} */ (read("games/moments", { night })),
    [night, state.mark, show.frame?.phase, state.bans, state.night_is_on],
  );
  // Rather no rows than old ones, which may hold a name that has since been hidden.
  if (problem) return el("p.mistake", { role: "alert" }, problem);
  if (!value) return null;
  const { nights, moments, unreadable } = value;
  const named = nights.map(({ began: date }) =>
    date ? word("moments.night_of", { date: dated(date) }) : word("moments.latest"),
  );
  // An object would put keys that are whole numbers in rising order.
  const options = Object.fromEntries(nights.map(({ number }, at) => [`0${number}`, named[at]]));
  const choice = { field: { kind: /** @type {const} */ ("choice") }, options, set: setNight };
  const clock = { type: "time", step: 1, hint: word("moments.began_hint"), set: setBegan };
  return el(
    ".stack",
    nights.length > 1 &&
      el(Labelled, { label: word("moments.night"), value: `0${value.night}`, ...choice }),
    moments.length === 0
      ? el("p.hint", word("moments.empty"))
      : [
          el(Labelled, { label: word("moments.began"), value: began, ...clock }),
          began &&
            el(Copier, { label: word("moments.timestamps"), text: timestamps(moments, began), rows: 4 }),
        ],
    el("ul.lines", moments.map(row)),
    unreadable.length > 0 && el("p.hint", word("moments.unreadable", { games: unreadable.join(", ") })),
  );
}

export const Moments = () =>
  el(Folded, { kind: "moments", title: word("moments.title"), summary: word("moments.show"), inside: List });
