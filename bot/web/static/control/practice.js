// Playing a practice game from the page.

import { heldCard } from "../art/cards.js";
import { html, refill } from "../dom.js";
import { word } from "../theme.js";
import { order } from "./api.js";
import { box, button } from "./parts.js";

const COLORS = ["red", "yellow", "green", "blue"];

function play(verb, rest = "") {
  return () => order({ do: "play", verb, rest });
}

function cards(playable) {
  const choices = [...new Set(playable)].flatMap((name) =>
    name.startsWith("wild") ? COLORS.map((named) => [name, named]) : [[name]],
  );
  return choices.map(([name, named]) =>
    button("bare", heldCard(name, { named }), play("play", `${name} ${named ?? ""}`)),
  );
}

function choices(frame, you) {
  if (frame.phase === "lobby")
    return you.in ? [] : [button("main", word("lobby.join"), play("join"))];
  if (frame.phase === "over" || frame.paused || !you.in) return [];
  const others = frame.seats.filter((seat) => !seat.out && seat.id !== you.id);
  const move = (verb) => {
    if (verb === "play") return cards(you.playable);
    if (verb === "aim")
      return others.map(({ name }) =>
        button("", word("control.aim", { player: name }), play(verb, name)),
      );
    return button("main", word(`${frame.game}.${verb}`), play(verb, verb === "skip" ? "turn" : ""));
  };
  const mayCall =
    frame.exposed === you.id || (frame.turn === you.id && frame.counts?.[you.id] === 2);
  return [
    ...you.moves.map(move),
    mayCall && button("grave", word("uno.uno"), play("uno")),
    frame.exposed && frame.exposed !== you.id && button("grave", word("uno.catch"), play("catch")),
  ].filter(Boolean);
}

export function practice() {
  const row = html(".row");
  const element = box("practice", word("control.your_move"), row);
  return {
    element,
    update({ show: { frame }, desk: { you } }) {
      const offered = you ? choices(frame, you) : [];
      element.hidden = !offered.length;
      refill(row, [you, frame?.record], () => offered);
    },
  };
}
