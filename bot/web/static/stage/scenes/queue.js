// What is still to be shown, in order. Chat can move faster than moves are acted out.
//
// - A rewind, an elimination, a ghost's return and a win are never dropped.
// - Any other move is dropped once it is void, or two later moves are waiting.

import { actsOf } from "./acts.js";

const MILLISECONDS = {
  suspense: 1100,
  duel: 1500,
  plain: 1000,
  safe: 1100,
  out: 1700,
  volley: 2800,
  start: 1300,
  finals: 2200,
  rewind: 2400,
  return: 3600,
};
const WIN_MILLISECONDS = 3000;
const VITAL = ["out", "volley", "rewind", "return"];
const LATEST_MOVES = 2;
const HURRY = 0.5;

/** A step is a `scene` of a `moment`, or with neither the arrival at its `show`. */
export class Queue {
  #steps = [];
  #underWay = null; // The moment of the step that was taken last.

  get hasActs() {
    return this.#steps.some((step) => step.scene);
  }

  /** `won` says that this show brings a winner. */
  add(show, won) {
    for (const moment of show.moments) {
      const voided = moment.events.flatMap((event) => event.voided ?? []);
      this.#keep((step) => step.show.id !== show.id || !voided.includes(step.moment?.n));
      for (const scene of actsOf(moment, show.frame)) {
        this.#steps.push({ show, moment, scene, vital: VITAL.includes(scene.tone) });
      }
    }
    this.#steps.push({ show, won, vital: won });
    const moments = new Set(this.#steps.map((step) => step.moment).filter(Boolean));
    const wanted = [this.#underWay, ...[...moments].slice(-LATEST_MOVES)];
    this.#keep((step) => !step.scene || wanted.includes(step.moment));
    this.#keep((step, at) => step.scene || (this.#steps[at + 1] ?? { scene: true }).scene);
  }

  /** The next step, with how many `milliseconds` it lasts. */
  take() {
    const step = this.#steps.shift();
    this.#underWay = step?.moment;
    if (!step?.scene) return step && { ...step, milliseconds: step.won ? WIN_MILLISECONDS : 0 };
    const later = this.#steps.filter((each) => each.scene);
    const isBehind = later.length > 3 || later.some((each) => each.moment !== step.moment);
    return { ...step, milliseconds: MILLISECONDS[step.scene.tone] * (isBehind ? HURRY : 1) };
  }

  #keep(wanted) {
    this.#steps = this.#steps.filter((step, at) => step.vital || wanted(step, at));
  }
}
