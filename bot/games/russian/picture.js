import { duel } from "../../art/die.js";
import { token } from "../../art/emblems.js";
import { html } from "../../dom.js";
import { phrase, word } from "../../theme.js";
import { odds, prop, pull } from "../chance.js";

function battle(note, players, values, loser, name) {
  const names = players.map(name);
  const headline = phrase("versus", { player: names[0], other: names[1] });
  return {
    suspense: { art: duel(), headline, note, tone: "duel" },
    art: duel(values),
    headline: loser ? phrase("is_out", { player: name(loser) }) : word("russian.slip_missed"),
    centre: players,
    fallen: loser,
    note: word("versus", { player: `${names[0]} ${values[0]}`, other: `${names[1]} ${values[1]}` }),
    tone: loser ? "out" : "safe",
  };
}

function volley({ view: { chamber }, volley: { offered, typed } }) {
  const command = (move) => [`${word(`russian.${move}`)} ${typed}`, word(`russian.${move}_hint`)];
  const art = prop({ total: chamber, left: chamber });
  return { art, gauge: odds(chamber), commands: offered.map(command) };
}

function turn(frame) {
  const { chamber, finals, round } = frame.view;
  return {
    art: prop({ total: frame.rules.chambers, left: chamber }),
    stage: finals ? word("russian.finals") : word("russian.round", { number: round }),
    gauge: frame.moves.includes("pull")
      ? odds(chamber)
      : { ...odds(chamber), small: word("russian.no_pull") },
    commands: frame.moves.map((move) => [word(`russian.${move}`), word(`russian.${move}_hint`)]),
  };
}

export const picture = {
  emblem: (frame, moving) =>
    prop({ total: frame.rules.chambers, left: frame.rules.chambers, moving }),

  table: (frame) => (frame.volley ? volley(frame) : turn(frame)),

  badges: ({ view }, player) => view.passes.includes(player) && html("b.pass", word("russian.token")),

  act(event, { name, frame }) {
    switch (event.type) {
      case "Pulled": {
        const aimer = event.target && name(event.player);
        return pull({
          player: event.target ?? event.player,
          name: name(event.target ?? event.player),
          note: aimer ? word("russian.aimed", { player: aimer }) : word("pull.suspense"),
          total: frame.rules.chambers,
          sides: event.sides,
          fired: event.fired,
        });
      }
      case "Passed": {
        const art = token(word("russian.token"));
        return { art, headline: name(event.player), note: word("russian.passes") };
      }
      case "PassStolen":
      case "StealFailed": {
        const { thief, victim, rolls } = event;
        const loser = event.type === "PassStolen" ? victim : thief;
        return battle(word("russian.steals"), [thief, victim], rolls, loser, name);
      }
      case "TriggerSlipped": {
        const { player, target, rolls } = event;
        const loser = event.hit ? target : undefined;
        return battle(word("russian.slips"), [player, target], rolls, loser, name);
      }
    }
  },

  buttons(frame, you) {
    const aim = ({ name }) => ({
      label: word("control.aim", { player: name }),
      verb: "aim",
      rest: name,
      kind: "",
    });
    const others = frame.seats.filter((seat) => !seat.out && seat.id !== you.id);
    return you.moves.flatMap((verb) =>
      verb === "aim" ? others.map(aim) : { label: word(`russian.${verb}`), verb },
    );
  },
};
