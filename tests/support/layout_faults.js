// Runs in a page, and finds the text that a viewer could not read.

// The floors, in pixels on a phone that shows the whole stream 400 wide.
const PHONE = 400;
const LEAST_VITAL = 11;
const LEAST_TYPE = 8;
const LEAST_ROUND_A_TABLE = 3.8; // The longest names, of sixteen. The panel repeats whoever is up.
const LEAST_CARD = 11;
const SLACK = 1.5;
// Whoever is up, what to type, and the result.
const VITAL = ".headline bdi, .command kbd, .next bdi, .next kbd, .counts b";

// Chromium 103 has no `checkVisibility`.
function isShown(element) {
  const isClear = (each) => each && (getComputedStyle(each).opacity === "0" || isClear(each.parentElement));
  const { visibility } = getComputedStyle(element);
  return element.getClientRects().length > 0 && visibility === "visible" && !isClear(element);
}

function inside(inner, outer) {
  return (
    inner.left >= outer.left - SLACK &&
    inner.right <= outer.right + SLACK &&
    inner.top >= outer.top - SLACK &&
    inner.bottom <= outer.bottom + SLACK
  );
}

function overlap(one, other) {
  return (
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK
  );
}

function shrunk({ left, right, top, bottom, width, height }, x, y) {
  const [across, down] = [width * x, height * y];
  return { left: left + across, right: right - across, top: top + down, bottom: bottom - down };
}

/** Each line of text, less the blank space that a font keeps above and below its letters. */
function lines(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const [found, range] = [[], new Range()];
  while (walker.nextNode()) {
    const { data: text, parentElement: element } = walker.currentNode;
    if (!text.trim() || element.closest("svg") || !isShown(element)) continue;
    range.selectNode(walker.currentNode);
    for (const box of range.getClientRects()) {
      found.push({ text, element, box: shrunk(box, 0, 0.2) });
    }
  }
  return found;
}

/** What would cut the text or be spilt over: all that clips it, and the nearest ground behind it. */
function bounds(element) {
  const [found, clear] = [[], "rgba(0, 0, 0, 0)"];
  for (let each = element, grounded = false; each !== document.body; each = each.parentElement) {
    const style = getComputedStyle(each);
    const isGround = style.backgroundColor !== clear || style.backgroundImage !== "none";
    if (style.overflow === "auto") return found; // What can be scrolled to is not lost.
    if (style.overflow !== "visible" || style.contain !== "none" || (isGround && !grounded)) {
      found.push(each);
    }
    grounded ||= isGround;
  }
  return found;
}

window.layoutFaults = () => {
  const page = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const stage = document.querySelector(".stage");
  const all = (selector) => [...stage.querySelectorAll(selector)].filter(isShown);
  const scale = stage.getBoundingClientRect().width / stage.offsetWidth;
  const isOnStream = stage.parentNode === document.body && innerWidth > innerHeight;
  // With long replies on top of all else, a corner's card may shrink to fit the screen.
  const mayShrink = stage.matches(".replying[data-layout=compact]");
  const onAPhone = isOnStream && !mayShrink ? PHONE / innerWidth : 0;
  const art = all(".prop > .art:first-child, .ring .pawn, .held").map((element) => ({
    element,
    box: shrunk(element.getBoundingClientRect(), 0.15, 0.15),
  }));
  const texts = lines(stage);
  const faults = [];
  texts.forEach(({ text, element, box }, at) => {
    if (!inside(box, page)) faults.push(`"${text}" is off the page`);
    for (const each of bounds(element)) {
      if (!inside(box, each.getBoundingClientRect())) {
        faults.push(`"${text}" does not fit in <${each.localName} class="${each.className}">`);
      }
    }
    for (const other of texts.slice(at + 1)) {
      if (overlap(box, other.box)) faults.push(`"${text}" overlaps "${other.text}"`);
    }
    for (const picture of art) {
      if (overlap(box, picture.box)) {
        faults.push(`"${text}" overlaps ${picture.element.getAttribute("class")}`);
      }
    }
  });
  if (!inside(stage.getBoundingClientRect(), page)) faults.push("the stage is off the page");
  for (const { text, element } of onAPhone ? texts : []) {
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * scale * onAPhone;
    const usual = element.closest(".ring") ? LEAST_ROUND_A_TABLE : LEAST_TYPE;
    const least = element.matches(VITAL) ? LEAST_VITAL : usual;
    if (size && size < least) faults.push(`"${text}" is ${size.toFixed(1)} px`);
  }
  for (const card of onAPhone ? all(".rail .held:not(.dim)") : []) {
    const width = card.getBoundingClientRect().width * onAPhone;
    if (width < LEAST_CARD) faults.push(`a card is ${width.toFixed(1)} px wide`);
  }
  return [...new Set(faults)];
};
