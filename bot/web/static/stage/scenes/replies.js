// What the bot says back where it has no login: refusals by the panel, and answers above it all.

import { fill, html, refill } from "../../dom.js";
import { commands } from "../../theme.js";

// As much as a phone can show in two lines: whole sentences if it can, or else whole words.
const PAGE = /\S.{0,118}(?:[.!?)](?= )|.?$)|\S.{0,119}(?= )|\S.{0,119}/gu;
const LETTERS_A_SECOND = 15; // The bot goes by the same, in how long it leaves a reply up.

/** With all that is to be typed picked out, such as `!rr night me` or `!pull 2`, and each @name. */
export function marked(/** @type {string} */ text) {
  const longestFirst = commands().sort((one, other) => other.length - one.length);
  const names = longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  const typed = `(?:${names})(?: (?:\\d+|me|off|open))?(?![\\p{L}\\p{N}_])`;
  const pieces = text.split(RegExp(`(^|[\\s(])(${typed}|@[^\\s,:]+)`, "u"));
  const mark = (/** @type {string} */ piece) => html(piece[0] === "@" ? "bdi" : "kbd", piece);
  // They come in threes: plain text, the space or bracket that ends it, and what is to be marked.
  return pieces.flatMap((piece, at) => {
    if (at % 3 === 0) return piece + (pieces[at + 1] ?? "");
    return at % 3 === 2 ? mark(piece) : [];
  });
}

/** A long one turns its own pages. */
function reply(/** @type {string} */ text) {
  const [element, pages] = [html("p.reply"), text.match(PAGE) ?? []];
  const turnTo = (/** @type {number} */ at) => {
    const page = pages[at] ?? "";
    fill(element, marked(page), pages.length > 1 && html("small", ` ${at + 1}/${pages.length}`));
    const next = () => element.isConnected && turnTo(at + 1);
    if (at + 1 < pages.length) setTimeout(next, (page.length / LETTERS_A_SECOND) * 1000);
  };
  turnTo(0);
  return element;
}

export class Replies {
  refusals = html(".refusals", { "aria-live": "polite" });
  answers = html(".answers", { "aria-live": "polite" });
  /** @type {Wire.Replies} */
  #latest = { refusals: [], answers: [] };
  /** @type {string[]} */
  #answers = [];
  #inSuspense = false;

  /** @param {Wire.Replies | null | undefined} replies */
  set(replies) {
    this.#latest = replies ?? { refusals: [], answers: [] };
    this.#draw();
  }

  /** A new answer could give away a move that has yet to be acted out. */
  keepSuspense(/** @type {boolean} */ isOn) {
    this.#inSuspense = isOn;
    this.#draw();
  }

  #draw() {
    const { refusals, answers } = this.#latest;
    this.#answers = answers.filter((text) => !this.#inSuspense || this.#answers.includes(text));
    refill(this.refusals, refusals, () => refusals.map(reply));
    refill(this.answers, this.#answers, () => this.#answers.map(reply));
  }
}
