import { duel } from "../art/die.js";
import { token } from "../art/emblems.js";
import { html } from "../dom.js";
import { word } from "../theme.js";
import { odds, prop, pull } from "./chance.js";

function battle(note, names, values, loser) {
  const headline = word("versus", { player: names[0], other: names[1] });
  return {
    suspense: { art: duel(), headline, note },
    art: duel(values),
    headline: loser ? word("is_out", { player: loser }) : word("russian.slip_missed"),
    note: word("versus", { player: `${names[0]} ${values[0]}`, other: `${names[1]} ${values[1]}` }),
    tone: loser ? "out" : "safe",
  };
}

export const russian = {
  emblem: (frame, moving) =>
    prop({ total: frame.rules.chambers, left: frame.rules.chambers, moving }),

  table: (frame) => ({
    art: prop({ total: frame.rules.chambers, left: frame.chamber }),
    stage: frame.finals ? word("russian.finals") : word("russian.round", { number: frame.round }),
    gauge: odds(frame.chamber),
    commands: frame.moves.map((move) => [word(`russian.${move}`), word(`russian.${move}_hint`)]),
  }),

  badges: (frame, player) => frame.passes.includes(player) && html("b.pass", word("russian.token")),

  act(event, earlier, { name, frame }) {
    const rolls = earlier.filter((each) => each.type === "Rolled");
    const values = rolls.slice(-2).map((roll) => roll.value);
    switch (event.type) {
      case "Pulled": {
        const aim = earlier.at(-2)?.type === "Aimed" && earlier.at(-2);
        return pull({
          name: name(aim ? aim.target : event.player),
          note: aim ? word("russian.aimed", { player: name(aim.player) }) : word("pull.suspense"),
          total: frame.rules.chambers,
          sides: rolls.at(-1).sides,
          fired: event.fired,
        });
      }
      case "Passed": {
        const art = token(word("russian.token"));
        return { art, headline: name(event.player), note: word("russian.passes") };
      }
      case "PassStolen":
      case "StealFailed": {
        const names = [name(event.thief), name(event.victim)];
        return battle(
          word("russian.steals"),
          names,
          values,
          names[event.type === "PassStolen" ? 1 : 0],
        );
      }
      case "TriggerSlipped": {
        const names = [name(event.player), name(event.target)];
        return battle(word("russian.slips"), names, values, event.hit && names[1]);
      }
    }
  },
};
