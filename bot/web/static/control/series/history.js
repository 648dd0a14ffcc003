// Who has done what in the channel, apart from its games.

import { word } from "../../theme.js";
import { el } from "../../ui/preact.js";
import { dated, Folded, useNewestFirst, useRoom } from "../room.js";

function Rows() {
  const { changes, bans } = useRoom().state;
  const { rows, older, problem } = useNewestFirst(
    "history",
    (/** @type {Wire.HistoryPage} */ page) => page.rows,
    [changes, bans],
    word("history.older"),
  );
  // Rather no rows than old ones, which may hold a name that has since been hidden.
  if (problem) return el("p.mistake", { role: "alert" }, problem);
  const lines = rows?.map(({ number, at, text }) =>
    el("li", { key: number }, text, el("small.hint", dated(at))),
  );
  return [rows?.length === 0 && el("p.hint", word("history.empty")), el("ul.lines", lines), older];
}

/** Reading it takes the channel's whole log. */
export const History = () =>
  el(Folded, { kind: "history", title: word("history.title"), summary: word("history.show"), inside: Rows });
