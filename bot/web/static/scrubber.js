// Steps, drags or plays through a game's shots.

import { icon } from "./art/shapes.js";
import { fill, html } from "./dom.js";
import { word } from "./theme.js";

export function tags(shot) {
  return [
    shot.screw_up && html("b.tag.screw-up", word("timeline.screw_up")),
    shot.void && html("b.tag", word("timeline.void")),
  ];
}

export function showOf(shot) {
  return { id: "reel", frame: shot.frame, moments: shot.moment ? [shot.moment] : [] };
}

export class Scrubber {
  #shots = [];
  #timer = null;
  #visit;
  #number = html("output");
  #slider = html("input", {
    type: "range",
    "aria-label": word("timeline.scrub"),
    oninput: () => this.go(this.#at),
  });
  #toggle = html("button.main", { onclick: () => (this.#timer ? this.pause() : this.play()) });

  /** `visit(shot, acted)` is called for each shot that is reached. */
  constructor(visit) {
    this.#visit = visit;
    const step = (name, by) =>
      html(
        "button",
        { "aria-label": word(`timeline.${name}`), onclick: () => this.go(this.#at + by) },
        icon(name),
      );
    this.element = html(
      ".scrubber",
      step("previous", -1),
      this.#toggle,
      step("next", 1),
      this.#slider,
      this.#number,
    );
    this.pause();
  }

  get #at() {
    return Number(this.#slider.value);
  }

  /** Rests on record `n`, or on the last, without visiting it. */
  load(shots, n) {
    this.#shots = shots;
    this.#slider.max = Math.max(0, shots.length - 1);
    this.element.hidden = !shots.length;
    const at = shots.findIndex((shot) => shot.n >= n);
    if (shots.length) this.#rest(at < 0 ? shots.length - 1 : at);
  }

  go(at) {
    this.pause();
    this.#visit(this.#rest(at), false);
  }

  play() {
    if (this.#at === this.#shots.length - 1) this.go(0);
    const advance = () => {
      const shot = this.#rest(this.#at + 1);
      this.#visit(shot, true);
      if (shot === this.#shots.at(-1)) this.pause();
      else this.#timer = setTimeout(advance, shot.seconds * 1000);
    };
    this.#timer = setTimeout(advance, 500);
    this.#offer("pause");
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#offer("play");
  }

  #rest(at) {
    this.#slider.value = at;
    const shot = this.#shots[this.#at];
    this.#number.textContent = `#${shot.n}`;
    return shot;
  }

  #offer(action) {
    fill(this.#toggle, icon(action)).setAttribute("aria-label", word(`timeline.${action}`));
  }
}
