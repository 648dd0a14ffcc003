// A scene is what is shown for a while. Only `art` and `headline` are required.
//
// - In the panel: `kicker`, `headline`, `aside`, `note`, `commands`, `gauge`, `clock` and `tone`.
// - Over the art: `stamp` and `confetti`. Beside the panel: `rail` and `alert`.
// - On a wall: the ghost who has `returned`.
// - At the table, by id: the `player` in the light, those at its `centre`, and the `fallen`.

import { departed, trophy } from "../../art/emblems.js";
import { pictureOf } from "../../games/picture.js";
import { word } from "../../theme.js";
import { marked } from "./replies.js";

function lobby(frame, hasClock) {
  const { seats } = frame.rules;
  return {
    art: pictureOf(frame).emblem(frame),
    kicker: [
      word("lobby.open"),
      word(frame.left > seats ? "lobby.lottery" : "lobby.seats", { count: seats }),
      word("lobby.length", { minutes: frame.minutes }),
    ],
    headline: frame.title,
    commands: [[word("lobby.join"), word(hasClock ? "lobby.join_hint" : "lobby.first_hint")]],
    gauge: { big: frame.left, small: word("lobby.count") },
    clock: true,
  };
}

function crowd(frame) {
  return {
    art: pictureOf(frame).emblem(frame, true),
    kicker: [frame.title],
    headline: word("crowd.title", { count: frame.left }),
    note: word("crowd.hint", { count: frame.rules.live }),
    gauge: { big: frame.began - frame.left, small: word("crowd.out", { count: frame.began }) },
  };
}

function turn(frame) {
  const scene = pictureOf(frame).table(frame);
  const pilot = frame.autopilot.includes(frame.turn) && word("autopilot");
  return {
    ...scene,
    kicker: [frame.title, scene.stage, word("left", { count: frame.left }), pilot],
    headline: frame.seats.find((seat) => seat.id === frame.turn).name,
    aside: word("your_turn"),
    player: frame.turn,
    clock: true,
  };
}

function round(frame) {
  const scene = pictureOf(frame).table(frame);
  const stage = frame.volley ? word("volley.title", frame.volley) : scene.stage;
  return {
    gauge: { big: frame.awaited.length, small: word("yet_to_choose") },
    headline: word("choose"),
    ...scene,
    kicker: [frame.title, stage, word("left", { count: frame.left })],
    clock: true,
  };
}

function ending(frame) {
  const rewinds = frame.rewinds > 0 && word("end.rewinds", { count: frame.rewinds });
  if (!frame.winner) {
    const headline = word(frame.stopped ? "end.stopped" : "end.nobody");
    return { art: departed(), kicker: [frame.title, rewinds], headline };
  }
  const runnersUp = frame.podium.slice(1).map((name, at) => `${at + 2}.\u00a0${name}`);
  const tipped = frame.called_it > 0 && word("back.called_it", { count: frame.called_it });
  return {
    art: trophy(),
    kicker: [word("end.wins"), frame.title, tipped, rewinds],
    headline: frame.podium[0],
    aside: word("end.aside"),
    note: frame.rules.prize
      ? word("end.prize", { prize: frame.rules.prize })
      : runnersUp.join("\u2003"),
    centre: [frame.winner],
    tone: "win",
  };
}

export function finale({ rows: [first], games }) {
  return {
    art: trophy(),
    kicker: [word("night.champion"), word("night.games", { count: games })],
    headline: first.name,
    note: word("night.tally", first),
    tone: "win",
  };
}

/** The game as it stands. A step of a replay has no `clock` at all, and a waiting lobby a null one. */
function standing({ frame, clock }) {
  if (frame.phase === "lobby") return lobby(frame, clock !== null);
  if (frame.phase === "over") return ending(frame);
  if (frame.turn) return turn(frame);
  return frame.crowd && !frame.volley ? crowd(frame) : round(frame);
}

/** It asks for nothing that would be refused, or dropped by the chat. */
export function sceneOf(show) {
  const scene = standing(show);
  if (show.held) return { ...scene, commands: [], alert: null, note: marked(show.held), tone: "held" };
  const commands = scene.commands?.map(([typed, hint]) => [show.retyped?.[typed] ?? typed, hint]);
  return { ...scene, commands };
}
