// A crowd's names. Each keeps its place, and goes dark when its owner is out.

import { html, refill } from "../dom.js";

const SHAPE = 5.4; // A brick's width over its height.
const SWEEP = 1800; // Milliseconds over which one beat's names go.

export class Wall {
  element = html(".wall");

  draw(frame) {
    const seats = frame?.wall ? frame.seats : [];
    this.element.hidden = !seats.length;
    const { clientWidth: width, clientHeight: height } = this.element;
    refill(this.element, [seats.map((seat) => seat.name), width], () => {
      const columns = Math.ceil(Math.sqrt((seats.length * width) / (height * SHAPE)));
      const rows = Math.ceil(seats.length / columns);
      this.element.style.setProperty("--columns", columns);
      this.element.style.setProperty("--brick", `${Math.min(64, (height - 24) / rows)}px`);
      const wait = () => `${Math.round(Math.random() * SWEEP)}ms`;
      return seats.map(({ name, out }) => html(`bdi.${out ? "out" : ""}`, { "--wait": wait() }, name));
    });
    seats.forEach((seat, at) => {
      const brick = this.element.children[at];
      brick.classList.toggle("out", seat.out);
      brick.classList.toggle("up", seat.id === frame.turn);
    });
  }
}
