import { die } from "../../art/die.js";
import { icon } from "../../art/shapes.js";
import { html } from "../../dom.js";
import { phrase, word } from "../../theme.js";
import { odds } from "../chance.js";

function drawn(sides, frame, how = {}) {
  const fullness = (sides - 2) / Math.max(1, frame.left - 1);
  return die({ sides, face: word("ban.die", { sides }), fullness: Math.max(0, fullness), ...how });
}

const noRisk = () => ({ big: word("ban.no_risk"), small: word("ban.nobody_out") });

function stakes(frame) {
  if (frame.view.order_rolls) {
    const gauge = { big: frame.awaited.length, small: word("ban.yet_to_roll") };
    return { stage: word("ban.order"), gauge, hint: word("ban.order_hint") };
  }
  if (!frame.view.bad_lap) return { gauge: odds(frame.view.die), hint: word("ban.roll_hint") };
  return { stage: word("ban.bad_lap"), gauge: noRisk(), hint: word("ban.bad_lap_hint") };
}

export const picture = {
  emblem: (frame, moving) => drawn(Math.max(frame.left + 1, 6), frame, { moving }),

  table(frame) {
    const { hint, ...scene } = stakes(frame);
    return { ...scene, art: drawn(frame.view.die, frame), commands: [[word("ban.roll"), hint]] };
  },

  /** Seats are in order of play, so each shows the die that will reach it. */
  badges(frame, player, place) {
    const doomed = frame.view.doomed.includes(player) && html("b.warning", word("ban.doomed"));
    if (frame.view.order_rolls) {
      const value = frame.view.order_rolls[player];
      return [doomed, value && html("b.survived", value)];
    }
    const ahead = place - frame.view.survived.length;
    if (ahead < 0) return [doomed, html("b.survived", icon("check"))];
    return [doomed, html("b", word("ban.die", { sides: Math.max(1, frame.view.die - ahead) }))];
  },

  act(event, { name, frame }) {
    if (event.type === "Spun") {
      const art = picture.emblem(frame, true);
      return { art, headline: word("ban.spun"), note: word("ban.again") };
    }
    // Rolls for the order come all at once, so each shows on its seat and not in a scene.
    if (event.type === "Ordered") {
      const [art, note] = [drawn(20, frame, { face: event.rolls[0] }), word("ban.first")];
      const first = frame.seats.find(({ id }) => id === event.players[0]);
      return first && { art, headline: first.name, note, player: first.id };
    }
    if (event.type !== "Rolled" || event.purpose === "own_order") return undefined;
    const { sides, value } = event;
    const counts = event.purpose !== "bad_lap";
    const out = value === 1 && counts;
    const [player, gauge] = [name(event.player), counts ? odds(sides) : noRisk()];
    const note = word("ban.suspense", { sides });
    return {
      suspense: { art: drawn(sides, frame, { moving: true }), headline: player, note, gauge },
      art: drawn(sides, frame, { face: value, bad: out }),
      headline: phrase(out ? "is_out" : "is_safe", { player }),
      note: word("ban.rolled", { value }),
      fallen: out ? event.player : undefined,
      tone: out ? "out" : "safe",
      gauge,
    };
  },

  buttons: (_frame, you) => you.moves.map((verb) => ({ label: word("ban.roll"), verb })),
};
