// The scenes that act out a moment.

import { departed, ghost, rewinding, token } from "../../art/emblems.js";
import { pictureOf } from "../../games/picture.js";
import { phrase, word } from "../../theme.js";

function start(frame) {
  return {
    art: pictureOf(frame).emblem(frame, true),
    kicker: [frame.title],
    headline: word("lobby.start"),
    note: word("lobby.players", { count: frame.began }),
    tone: "start",
  };
}

function rewind(event, moment) {
  const who = event.referee ? word("rewind.referee") : word("rewind.by", { player: moment.by });
  return {
    art: rewinding(),
    kicker: [who, word("rewind.void", { count: event.voided?.length ?? 0 })],
    headline: word("rewind.title", { move: event.to }),
    note: moment.reason,
    tone: "rewind",
  };
}

function undo(event, moment, frame) {
  return {
    art: rewinding({ undone: true }),
    kicker: [word("rewind.by", { player: moment.by }), frame.title],
    headline: word("rewind.undone"),
    note: word("rewind.restored", { count: event.moves?.length ?? 0 }),
    tone: "rewind",
  };
}

function departure({ player, why }, name) {
  const note = word(`gone.${why}`);
  return { art: departed(), headline: name, note, tone: "out", quiet: true, fallen: player };
}

function finals(frame) {
  const [one, other] = frame.seats.filter((seat) => !seat.out);
  return {
    art: token(word("finals.token")),
    kicker: [word("finals.title"), frame.title],
    headline: phrase("versus", { player: one.name, other: other.name }),
    note: word("finals.hint"),
    centre: [one.id, other.id],
    tone: "finals",
  };
}

function moves(moment, frame) {
  const name = (player) => moment.names[player];
  const act = (event, at) => {
    if (event.type === "Rewound") return rewind(event, moment);
    if (event.type === "Restored") return undo(event, moment, frame);
    const departs = event.type === "Eliminated" && event.why && event.why !== "lost";
    const scene = departs
      ? departure(event, name(event.player))
      : pictureOf(frame).act(event, { name, frame, told: moment.told[at] });
    return scene && { player: event.player, ...scene };
  };
  const third = frame.phase === "playing" && frame.left === 2 && frame.seats[2]?.id;
  const toFinals = moment.events.some((each) => each.type === "Eliminated" && each.player === third);
  return [...moment.events.map(act), toFinals && finals(frame)];
}

function volley({ number, out = 0, text, returned }, frame) {
  const { emblem } = pictureOf(frame);
  const title = word("volley.title", { number });
  return {
    suspense: { art: emblem(frame, true), headline: title, note: word("volley.closed") },
    art: emblem(frame),
    stamp: word(out ? "pull.out" : "pull.safe"),
    kicker: [frame.title, title],
    headline: word(out ? "volley.out" : "volley.nobody", { count: out }),
    note: text,
    gauge: { big: frame.left - Boolean(returned), small: word("crowd.in") },
    tone: out ? "volley" : "safe",
  };
}

function liveTable(frame) {
  if (frame.crowd || frame.phase !== "playing") return undefined;
  const [headline, note] = ["crowd.last", "crowd.live"].map((k) => word(k, { count: frame.left }));
  return { ...start(frame), headline, note, tone: "finals" };
}

function ghostReturn({ returned, tied }, frame) {
  if (!returned) return undefined;
  const kicker = [word("ghosts.title"), frame.title];
  const how = word(tied > 1 ? "ghosts.tied" : "ghosts.longest", { count: tied });
  return {
    suspense: { art: token("?"), kicker, headline: word("ghosts.suspense"), note: how, tone: "duel" },
    art: token(returned.run),
    kicker,
    headline: phrase("ghosts.returned", { player: returned.name }),
    note: word("ghosts.run", returned),
    confetti: true,
    returned,
    tone: "return",
  };
}

function scenesOf(moment, frame) {
  const back = ghostReturn(moment, frame);
  if (moment.kind === "start") return [start(frame)];
  if (moment.kind === "volley") return [volley(moment, frame), back, liveTable(frame)];
  return moment.kind === "beat" ? [back, liveTable(frame)] : [...moves(moment, frame), back];
}

/** In order. A scene with `suspense` shows that first. */
export function actsOf(moment, frame) {
  const kicker = [moment.default ? word(moment.default) : frame.title, word("move_number", { move: moment.n })];
  return scenesOf(moment, frame)
    .filter(Boolean)
    .flatMap(({ suspense, ...scene }) => [
      suspense && { tone: "suspense", player: scene.player, centre: scene.centre, ...suspense },
      scene,
    ])
    .filter(Boolean)
    .map((scene) => ({ kicker, tone: "plain", ...scene }));
}
