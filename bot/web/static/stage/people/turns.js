// Between games there are more boards than any layout has room for, so they take turns.

import { shrinkToFit } from "../fit.js";

const TURN_MILLISECONDS = 12_000;

/**
 * For as long as these are on the page, those on show make way for those that the layout hides.
 * @param {HTMLElement[]} boards
 */
export function takeTurns(boards) {
  setTimeout(() => {
    const holder = boards[0]?.parentElement;
    if (!holder) return;
    const inOrder = /** @type {HTMLElement[]} */ ([...holder.children]);
    const shown = inOrder.filter((each) => each.offsetParent);
    if (shown.length < inOrder.length) {
      holder.append(...shown.filter((each) => boards.includes(each)));
      shrinkToFit(holder);
    }
    takeTurns(boards);
  }, TURN_MILLISECONDS);
}
