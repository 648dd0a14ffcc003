// A game's moves: look at the table after any of them, replay from one, or rewind to it.

import { Scrubber } from "../../scrubber.js";
import { word } from "../../theme.js";
import { Button, pageButton, useWary } from "../../ui/buttons.js";
import { ask, orComplain } from "../../ui/client.js";
import { banner, Box } from "../../ui/page.js";
import { el, Plain, useLayoutEffect, useMemo, useRef, useState } from "../../ui/preact.js";
import { RewindPreview } from "./rewind.js";
import { command, read, useRoom, useRoomReading } from "../room.js";

const LISTED_AT_A_TIME = 200;
const NARROW = matchMedia("(max-width: 859.98px)"); // As in control.css.
const NO_MOVES = { rows: [], standing: [], void: [], tried: {} };
const TIME = new Intl.DateTimeFormat([], { timeStyle: "medium" });

/** Asks only for what has happened since `had`. */
async function readMoves(number, had) {
  if (!number) return { ...NO_MOVES, number };
  const known = { edition: had?.edition, after: had?.record ?? 0 };
  const news = await read(`games/${number}/moves`, known);
  const from = news.rows[0]?.first ?? Infinity;
  const kept = news.edition === had?.edition ? had.rows.filter((row) => row.first < from) : [];
  return { ...news, number, rows: [...kept, ...news.rows] };
}

/** The list is one stop for Tab, and the arrows go along it. */
function followArrows(event) {
  const row = event.target.closest("li");
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling };
  if (!(event.key in next)) return;
  event.preventDefault();
  next[event.key]?.querySelector("button").focus();
}

function Row({ row, tried, isVoid, isCurrent, isTabStop, look, children }) {
  const tag = (kind, key) => el(`b.tag.${kind}`, word(`timeline.${key}`));
  return el(
    `li.${isVoid ? "void" : ""}.${row.rewind ? "rewound" : ""}`,
    { "aria-current": isCurrent ? "step" : null },
    el(
      "button.move",
      { type: "button", tabindex: isTabStop ? 0 : -1, onClick: look },
      el("b.number", `#${row.n}`),
      el(
        "span",
        row.screw_up && tag("screw-up", "screw_up"),
        row.rewind && tag("rewind", "rewound"),
        isVoid && tag("", "void"),
        el("span.text", row.text),
        tried && el("span.tried", tried),
        el("small.hint", [row.cause, TIME.format(new Date(row.at))].filter(Boolean).join(" · ")),
      ),
    ),
    children,
  );
}

function Slider({ rows, viewing }) {
  const latest = useRef();
  latest.current = viewing;
  const scrubber = useMemo(
    () => new Scrubber((row, acted) => latest.current.look(latest.current.number, row.n, acted)),
    [],
  );
  useLayoutEffect(() => {
    if (!viewing.acted || !rows.length) scrubber.pause();
    scrubber.load(rows, viewing.n);
  }, [rows, viewing.n]);
  return el(Plain, { content: scrubber.element });
}

/** What a mod has just done, and the way back from it. */
function Notices({ isLatest }) {
  const { state } = useRoom();
  const undoable = isLatest && state.undoable;
  const wary = useWary(`${undoable} ${state.replaying}`);
  const notice = (text, label, act, more) =>
    banner("recent", text, el(Button, { kind: "small", act, ...more }, word(label)));
  const undo = () => command("undo", "", state.mark);
  return [
    state.replaying &&
      notice(word("timeline.replaying"), "control.stop_replay", () =>
        orComplain(ask("DELETE", "replay")),
      ),
    undoable && notice(word("timeline.undoable", { move: undoable }), "timeline.undo", undo, { wary }),
  ];
}

export function Timeline({ viewing }) {
  const { show, state } = useRoom();
  const { number, n } = viewing;
  const isLatest = number === show.id;
  const { value, problem } = useRoomReading(
    (had) => readMoves(show.frame || !isLatest ? number : 0, had),
    [number, isLatest && show.frame?.record, state.bans, state.changes],
  );
  const moves = value?.number === number ? value : NO_MOVES;
  const [offered, offer] = useState(null); // The rewind being previewed.
  const [most, setMost] = useState(LISTED_AT_A_TIME);
  const wary = useWary(n); // The chosen move's buttons may come up under the finger.
  const list = useRef();
  useLayoutEffect(() => {
    const [box, row] = [list.current, list.current.querySelector("[aria-current]")];
    if (!row) return;
    const lowest = row.offsetTop + row.offsetHeight - box.clientHeight;
    box.scrollTop = Math.min(row.offsetTop, Math.max(lowest, box.scrollTop));
    // There the table comes up over the foot of the window. The slider must stay under the finger.
    if (viewing.sought && NARROW.matches) box.scrollIntoView({ block: "nearest" });
  }, [n, viewing.sought, moves === NO_MOVES]);

  const [standing, voided] = [new Set(moves.standing), new Set(moves.void)];
  const listed = moves.rows.filter((row) => row.text);
  const centre = n ? listed.findIndex((row) => row.n >= n) : -1;
  const end = centre < 0 ? listed.length : Math.min(listed.length, centre + most / 2);
  const near = listed.slice(0, end).slice(-most).reverse();
  const rest = (key, count) =>
    count > 0 &&
    el("li.rest", { key }, pageButton("small", word(`timeline.${key}`, { count }), () => setMost(most + LISTED_AT_A_TIME)));
  const tabStop = near.find((row) => row.n === n) ?? near[0];

  const actions = (row) => {
    const isMove = standing.has(row.n) || voided.has(row.n);
    const replay = () => command("replay", `${isLatest ? "" : "last "}${row.n}`);
    const action = (kind, key, act, more) => el(Button, { kind, act, ...more }, word(`timeline.${key}`));
    return el(
      ".row",
      isMove && (isLatest || number === state.previous) && action("small", "replay", replay, { wary }),
      isLatest &&
        !state.final &&
        standing.has(row.n) &&
        action("small.grave", "rewind", () => offer({ number, to: row.n })),
    );
  };
  const line = (row) =>
    el(
      Row,
      {
        key: row.first,
        row,
        tried: moves.tried[row.n],
        isVoid: voided.has(row.n),
        isCurrent: row.n === n,
        isTabStop: row === tabStop,
        look: () => viewing.seek(number, row.n),
      },
      (row.n === n || (row.screw_up && standing.has(row.n))) && actions(row),
    );
  const cancel = () => {
    offer(null);
    list.current.querySelector(".move[tabindex='0']")?.focus({ preventScroll: true });
  };
  const done = () => {
    offer(null);
    viewing.goLive();
    list.current.scrollTop = 0;
  };
  return el(
    Box,
    {
      kind: "timeline",
      title: n ? word("timeline.looking", { game: number, move: n }) : word("timeline.title"),
      beside: n && pageButton("main.small", word("timeline.live"), viewing.goLive),
    },
    el(Notices, { isLatest }),
    el(Slider, { rows: moves.rows, viewing }),
    isLatest &&
      offered?.number === number &&
      el(RewindPreview, { key: offered.to, to: offered.to, done, cancel }),
    !near.length && el("p.hint", problem ?? word("timeline.empty")),
    el(
      "ol.moves",
      { ref: list, onKeyDown: followArrows },
      rest("later", listed.length - end),
      near.map(line),
      rest("earlier", end - near.length),
    ),
  );
}
