// What the bot would say in chat, where it has no login and so cannot.

import { html, refill } from "../dom.js";
import { commands } from "../theme.js";
import { allowed } from "./fit.js";

const SMALLEST = 0.75;

/** Finds all that is to be typed: `!rr night me`, and the volley's number in `!pull 2`. */
function commandPattern() {
  const longestFirst = commands().sort((one, other) => other.length - one.length);
  const names = longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  return RegExp(`(?<=^|[\\s(])((?:${names})(?: (?:\\d+|me|off))?)(?![\\p{L}\\p{N}_])`, "u");
}

function caption({ kind, text }) {
  const marked = (piece, at) => (at % 2 ? html("kbd", piece) : piece);
  const pieces = text.split(commandPattern()).map(marked);
  return html(`p.caption.is-${kind}`, pieces);
}

export class Captions {
  element = html(".captions", { "aria-live": "polite" });
  #all = [];
  #allowed = null; // While a move is acted out, the ids of those that do not give it away.
  #crowded;

  /** `crowded()` says whether the overlay as a whole is too tall for the screen. */
  constructor(crowded) {
    this.#crowded = crowded;
  }

  set(captions) {
    this.#all = captions ?? [];
    this.draw();
  }

  /** Keeps back any later result or prompt. */
  hold() {
    this.#allowed ??= new Set(this.#all.map(({ id }) => id));
  }

  /** Lets through these, or with no argument all. */
  release(captions) {
    if (!captions) this.#allowed = null;
    for (const { id } of captions ?? []) this.#allowed?.add(id);
    this.draw();
  }

  draw() {
    const shown = this.#all.filter(
      ({ id, kind }) => kind === "answer" || (this.#allowed?.has(id) ?? true),
    );
    refill(this.element, shown, () => shown.map(caption));
    if (shown.length) this.#fit();
  }

  /**
   * When there is too much they spread out, then the older ones go, then the letters shrink.
   * Last to go are those that the panel tells too.
   */
  #fit() {
    const { element } = this;
    const room = allowed(element);
    const overflows = () => element.offsetHeight > room || this.#crowded();
    const all = (kind) => [...element.querySelectorAll(`.is-${kind}`)];
    const older = (kind) => all(kind).slice(0, -1);
    let fit = 1;
    element.style.setProperty("--fit", fit);
    element.classList.remove("spread");
    for (const each of element.children) each.hidden = false;
    element.classList.toggle("spread", overflows());
    for (const each of [...older("result"), ...older("answer")]) each.hidden = overflows();
    while (overflows() && (fit -= 0.04) >= SMALLEST) element.style.setProperty("--fit", fit);
    for (const each of [...all("prompt"), ...all("result")]) each.hidden ||= this.#crowded();
  }
}
