// The full-screen layout's table: players round it, and the art travelling to whoever is up.

import { pawn, tinted } from "../../art/pawn.js";
import { html, refill } from "../../dom.js";
import { breakable, shrinkToFit } from "../fit.js";
import { prop } from "../scenes/panel.js";
import { badgesOf, stateOf } from "./seats.js";

export const MOST_AT_A_TABLE = 16;

// Places are in hundredths of the table's width and height.
const MIDDLE = [50, 50];
const ENDS = [91, 9];
const DOWN_AN_END = { 1: [50], 2: [20, 80], 3: [0, 50, 100] };
const SIDE = 64; // The length of a long side.
const WIDEST_SEAT = 20;
const AT_THE_CENTRE = { 1: [MIDDLE], 2: [29, 71].map((x) => [x, 50]) };

/** Clockwise from the top left. */
function places(count) {
  const atAnEnd = count < 2 ? [] : DOWN_AN_END[count > 12 ? 3 : count > 8 ? 2 : 1];
  const onTheSides = count - 2 * atAnEnd.length;
  const side = (seats, y) => {
    const pitch = Math.min(WIDEST_SEAT, SIDE / seats);
    return Array.from({ length: seats }, (_, at) => [50 + (at - (seats - 1) / 2) * pitch, y]);
  };
  const [right, left] = ENDS.map((x) => atAnEnd.map((y) => [x, y]));
  const [top, bottom] = [side(Math.ceil(onTheSides / 2), 0), side(Math.floor(onTheSides / 2), 100)];
  return [...top, ...right, ...bottom.reverse(), ...left.reverse()];
}

function put(element, [x, y]) {
  element.style.setProperty("--x", `${x}%`);
  element.style.setProperty("--y", `${y}%`);
}

export class Table {
  #light = html(".spotlight");
  #ring = html("ul.ring");
  #traveller = html(".traveller");
  #seats = new Map(); // Elements by id, clockwise. They are kept so that they can be seen to move.
  element = html(".table", html(".felt"), this.#light, this.#ring, this.#traveller);

  /** Seats the frame's players. With no frame there is no table. */
  seat(frame, colors) {
    this.element.hidden = !frame;
    const seats = frame ? this.#inOrder(frame) : [];
    const before = this.#seats;
    this.#seats = new Map(seats.map(({ id }) => [id, before.get(id) ?? html("li.seat")]));
    for (const [id, element] of before) if (!this.#seats.has(id)) element.remove();
    for (const seat of seats) {
      const element = this.#seats.get(seat.id);
      if (!before.has(seat.id)) this.#ring.append(element);
      const badges = html(".badges", badgesOf(frame, seat));
      const name = html("bdi.fit", breakable(seat.name));
      refill(element, [seat.name, colors?.[seat.name], badges.innerHTML], () =>
        tinted(".player", seat.name, colors, pawn(), name, badges),
      );
      element.dataset.is = stateOf(frame, seat);
      element.toggleAttribute("data-champion", seat.id === frame.champion);
    }
    this.element.classList.toggle("few", seats.length <= 4);
    this.element.classList.toggle("many", seats.length > 12);
    this.element.classList.toggle("finals", frame?.phase === "playing" && frame.left === 2);
    shrinkToFit(this.#ring);
  }

  /** Moves everyone and everything to where the scene wants them. */
  show(scene, signature, isActed) {
    // Not by container units, which give a stretched box its least height, and an older OBS lacks.
    this.element.style.setProperty("--height", `${this.element.offsetHeight}px`);
    const centre = (scene.centre ?? []).filter((id) => this.#seats.has(id));
    const spots = places(this.#seats.size);
    let lit = MIDDLE;
    [...this.#seats].forEach(([id, element], at) => {
      const spot = AT_THE_CENTRE[centre.length]?.[centre.indexOf(id)] ?? spots[at];
      if (id === (scene.fallen ?? scene.player)) lit = spot;
      const { is } = element.dataset;
      const isUp = isActed ? id === scene.player || centre.includes(id) : is === "up";
      const state = id === scene.fallen ? "out fallen" : is === "out" ? is : isUp ? "up" : "in";
      const role = centre.includes(id) ? "central" : centre.length ? "onlooker" : "";
      element.className = `seat ${state} ${role}`;
      put(element, spot);
    });
    const near = [50 + (lit[0] - 50) * 0.6, 50 + (lit[1] - 50) * 0.14];
    const aside = scene.rail?.length ? [26, 50] : near;
    put(this.#traveller, centre.length === 1 ? [26, 50] : centre.length ? MIDDLE : aside);
    put(this.#light, lit);
    this.element.dataset.tone = scene.tone ?? "plain";
    refill(this.#traveller, signature, () => prop(scene));
    refill(this.#light, signature, () => scene.fallen && !scene.quiet && html(".blast"));
  }

  /** Frames list those who are out last, but nobody changes seat by going out. */
  #inOrder({ seats, phase }) {
    if (phase === "lobby") return seats.slice(-MOST_AT_A_TABLE);
    const now = new Map(seats.map((seat) => [seat.id, seat]));
    const asBefore = [...this.#seats.keys()].map((id) => now.get(id)).filter(Boolean);
    const living = (some) => some.filter((seat) => !seat.out).map((seat) => seat.id);
    const holds = asBefore.length === seats.length && `${living(asBefore)}` === `${living(seats)}`;
    return holds ? asBefore : seats;
  }
}
