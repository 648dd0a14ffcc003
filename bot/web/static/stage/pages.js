// A list that is never cut or shrunk past reading: what has no room comes round on later pages.

import { fill, html } from "../dom.js";

const PAGE_MILLISECONDS = 3000;
const MOST_ON_A_PAGE = 70; // No layout has room for more, so they are not even measured.

/** @template Item */
export class Pages {
  /** @type {HTMLElement} */
  element;
  /** @type {Item[]} */
  #items = [];
  #first = 0;
  #timer = 0;
  #make;
  #room;

  /**
   * @param {string} kind
   * @param {(item: Item) => HTMLElement} make
   * @param {() => number} [room] The height of a page, asked while the list is empty.
   */
  constructor(kind, make, room = () => this.element.offsetHeight) {
    this.element = html(`ul.pages.${kind}`);
    this.#make = make;
    this.#room = room;
  }

  /**
   * Stays at its place in the list, so that frequent news does not hold it on the first page.
   * @param {Item[]} items
   */
  draw(items) {
    if (this.holds(items)) {
      clearInterval(this.#timer);
      [this.#first, this.#timer] = [0, 0];
    } else {
      this.#timer ||= setInterval(() => this.#turn(), PAGE_MILLISECONDS);
      this.#turnTo(this.#first);
    }
  }

  /** For when its room has changed. */
  redraw() {
    this.draw(this.#items);
  }

  /**
   * Whether these would all fit. `draw` must follow.
   * @param {Item[]} items
   */
  holds(items) {
    this.#items = items;
    return items.length <= MOST_ON_A_PAGE && this.#lay(0);
  }

  #turn() {
    this.#turnTo(this.#first + this.element.children.length);
  }

  /** @param {number} first */
  #turnTo(first) {
    this.#first = first < this.#items.length ? first : 0;
    this.#lay(this.#first);
  }

  /**
   * Shows as many as fit from this one on, and at least a row. Says whether that is all of them.
   * @param {number} first
   */
  #lay(first) {
    const { element } = this;
    element.classList.remove("paged");
    fill(element);
    if (!this.#items.length) return true;
    const room = this.#room();
    const made = this.#items.slice(first, first + MOST_ON_A_PAGE).map(this.#make);
    fill(element, made);
    const top = made[0].offsetTop;
    const over = made.findIndex(
      (each) => each.offsetTop > top && each.offsetTop + each.offsetHeight > top + room,
    );
    for (const each of over < 0 ? [] : made.slice(over)) each.remove();
    const [shown, all] = [element.children.length, this.#items.length];
    element.style.setProperty("--before", `${first / all}`);
    element.style.setProperty("--shown", `${shown / all}`);
    element.style.setProperty("--page", `${room}px`);
    return !element.classList.toggle("paged", shown < all);
  }
}
