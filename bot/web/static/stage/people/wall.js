// A crowd: who is in, by name and lit as they choose; who has just gone out; and the ghosts.

import { crown, ghost } from "../../art/emblems.js";
import { icon } from "../../art/shapes.js";
import { fill, html } from "../../dom.js";
import { word } from "../../theme.js";
import { breakable, keepToALine } from "../fit.js";
import { Pages } from "../pages.js";

/** @typedef {{ name: string, look: string, crowned?: boolean }} Name */

const SWEEP = 1200; // Milliseconds over which those who are out go dark.
const { compare } = new Intl.Collator(undefined, { numeric: true }); // So that a name can be found.

/**
 * @param {Wire.Frame} frame
 * @param {Wire.Seat} seat
 */
function lookOf({ volley, turn }, { id, out, choice }) {
  if (out) return "out.falling";
  if (volley && choice) return `chose-${choice}`;
  return id === turn ? "up" : "in";
}

/** @type {(frame: Wire.Frame, seat: Wire.Seat) => Name} */
const nameOf = (frame, seat) => ({
  name: seat.name,
  look: lookOf(frame, seat),
  crowned: seat.id === frame.champion,
});

/** @param {Name} each */
function brick({ name, look, crowned }) {
  const wait = { "--wait": `${(name.length * 377) % SWEEP}ms` };
  return html(`li.${look}`, wait, crowned && crown(), html("bdi", breakable(name)));
}

/** @param {Wire.Frame} frame */
function counts({ volley, left }) {
  /** @type {(look: string, label: string, number: number) => HTMLElement} */
  const count = (look, label, number) => html(`li.${look}`, html("b", number), html("span", label));
  const choices = Object.entries(volley?.tally ?? {});
  return [
    count("in", word("crowd.in"), left),
    choices.map(([choice, number]) => count(`chose-${choice}`, word(`command.${choice}`), number)),
  ];
}

/** @param {Wire.Frame} frame */
function hints({ ghosts, game }) {
  return ghosts ? [word(`${game}.ghost_hint`), word("ghosts.ask")] : [word("crowd.ask")];
}

/** @param {Wire.Ghost} each */
function leader({ name, run }) {
  return html("li", html("bdi", breakable(name)), html("b", run));
}

export class Wall {
  #counts = html("ul.counts");
  #living = new Pages("field", brick);
  #fallen = new Pages("fallen", brick);
  #hints = new Pages("hints", (/** @type {string} */ hint) => html("li", hint));
  #fallenCount = html("h2");
  #out = html(".strip.gone", this.#fallenCount, this.#fallen.element);
  #ghostsTitle = html("h2");
  #leaders = html("ol.runs");
  #ghosts = html(".strip.ghosts", this.#ghostsTitle, this.#leaders);
  #risen = html(".risen");
  element = html(
    ".wall",
    this.#counts,
    this.#living.element,
    this.#out,
    this.#ghosts,
    this.#hints.element,
    this.#risen,
  );
  /** @type {Wire.Frame | null} */
  #frame = null;

  /**
   * @param {Wire.Frame | null} frame
   * @param {Wire.Seat[]} [seats] Those to name as in.
   */
  draw(frame, seats = frame?.seats.filter((seat) => !seat.out) ?? []) {
    this.#frame = frame;
    this.element.hidden = !frame;
    this.element.classList.remove("rising");
    fill(this.#risen);
    fill(this.#counts, frame && counts(frame));
    const [fallen, leaders] = [frame?.just_out ?? [], frame?.ghosts?.leaders ?? []];
    this.#out.hidden = !fallen.length;
    fill(this.#fallenCount, icon("cross"), word("crowd.just_out", { count: fallen.length }));
    this.#fallen.draw([...fallen].sort(compare).map((name) => ({ name, look: "out" })));
    this.#ghosts.hidden = !leaders.length;
    fill(this.#ghostsTitle, ghost(), word("ghosts.runs"));
    keepToALine(fill(this.#leaders, leaders.map(leader)).children);
    this.#hints.draw(frame ? hints(frame) : []);

    // Last, as the living have all the room that is left.
    const names = frame ? seats.map((seat) => nameOf(frame, seat)) : [];
    names.sort((one, other) => compare(one.name, other.name));
    this.element.classList.add("roomy");
    this.element.classList.toggle("roomy", this.#living.holds(names));
    this.#living.draw(names);
  }

  /**
   * Darkens whoever is no longer in by a later frame.
   * @param {Wire.Frame} later
   */
  fell(later) {
    if (!this.#frame) return;
    const living = new Set(later.seats.filter((seat) => !seat.out).map((seat) => seat.id));
    const before = this.#frame.seats.filter((seat) => !seat.out);
    const seats = before.map((seat) => ({ ...seat, out: !living.has(seat.id) }));
    const just_out = seats.filter((seat) => seat.out).map((seat) => seat.name);
    const ghosts = later.ghosts ?? (this.#frame.ghosts && { ...this.#frame.ghosts, leaders: [] });
    const left = seats.length - just_out.length;
    this.draw({ ...this.#frame, seats, just_out, ghosts, left, volley: null }, seats);
  }

  /**
   * The ghost who comes back has the whole wall, until it is next drawn.
   * @param {Wire.Ghost} returned
   */
  raise({ name }) {
    this.element.classList.add("rising");
    fill(this.#risen, ghost(), html("bdi", breakable(name)));
  }
}
