// Who is in and who is out, as a list.

import { crown, ghost } from "../../art/emblems.js";
import { icon } from "../../art/shapes.js";
import { html } from "../../dom.js";
import { pictureOf } from "../../games/picture.js";
import { word } from "../../theme.js";
import { allowed, breakable } from "../fit.js";
import { Pages } from "../pages.js";

/**
 * @param {Wire.Frame} frame
 * @param {Wire.Seat} seat
 */
export function stateOf(frame, { id, out }) {
  return out ? "out" : id === frame.winner || frame.awaited.includes(id) ? "up" : "in";
}

/**
 * @param {Wire.Frame} frame
 * @param {Wire.Seat} seat
 */
export function badgesOf(frame, seat) {
  if (frame.phase !== "playing" || seat.out) return [];
  const own = pictureOf(frame).badges(frame, seat.id, frame.seats.indexOf(seat));
  return [frame.returned?.id === seat.id && ghost(), own];
}

/**
 * @param {Wire.Frame} frame
 * @param {Wire.Seat} seat
 * @returns {HTMLElement}
 */
function drawn(frame, seat) {
  const name = html("bdi", breakable(seat.name));
  const marks = [seat.out && icon("cross"), seat.id === frame.champion && crown()];
  return html(`li.seat.${stateOf(frame, seat)}`, marks, name, badgesOf(frame, seat));
}

export class Seats {
  #pages = new Pages(
    "seats",
    (/** @type {HTMLElement} */ seat) => seat,
    () => this.#room(),
  );
  /** @type {HTMLElement} */
  element = this.#pages.element;

  /**
   * Short of room it gives up the open hands, the badges' words, and then those who are out.
   * If the living still do not fit, they have pages.
   * @param {Wire.Frame | null} frame
   */
  draw(frame) {
    const [pages, { classList }] = [this.#pages, this.element];
    this.element.hidden = !frame;
    classList.remove("handless", "tight", "crowded-out");
    if (!frame) return pages.draw([]);
    const seats = frame.seats.map((seat) => drawn(frame, seat));
    if (frame.phase === "lobby") return pages.draw(this.#newest(seats, frame.left));
    for (const squeeze of ["handless", "tight"]) if (!pages.holds(seats)) classList.add(squeeze);
    while (seats.at(-1)?.matches(".out") && !pages.holds(seats)) seats.pop();
    pages.draw(seats);
    this.#giveWay();
  }

  /** For when what is round it has changed size. */
  refit() {
    this.element.classList.remove("crowded-out");
    this.#pages.redraw();
    this.#giveWay();
  }

  /** Sooner than have a corner's card shrink to fit the screen. */
  #giveWay() {
    const board = this.#board;
    this.element.classList.toggle("crowded-out", board.offsetHeight > allowed(board, "--screen"));
  }

  get #board() {
    return /** @type {HTMLElement} */ (this.element.closest(".board"));
  }

  /**
   * Whoever has just signed up wants to see their name at once, so here the earliest give way.
   * @param {HTMLElement[]} seats
   * @param {number} all
   */
  #newest(seats, all) {
    for (;;) {
      const count = all - seats.length;
      const shown = count > 0 ? [...seats, html("li.seat.more", word("and_more", { count }))] : seats;
      if (seats.length <= 1 || this.#pages.holds(shown)) return shown;
      seats.shift();
    }
  }

  /** All that the layout leaves. */
  #room() {
    const board = this.#board;
    return allowed(board, "--tallest") - board.offsetHeight + this.element.offsetHeight;
  }
}
