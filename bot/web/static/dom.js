// Every element is made here. Children become text or nodes and never markup, so names stay text.

const SVG = "http://www.w3.org/2000/svg";

function build(create, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, parts);
}

/** html("button.big", { onclick }, "text", child) */
export function html(selector, ...parts) {
  return build((tag) => document.createElement(tag), selector, parts);
}

export function svg(selector, ...parts) {
  return build((tag) => document.createElementNS(SVG, tag), selector, parts);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const drawnFrom = new WeakMap();

/** Redraws only when `data` has changed, so that animations and focus are left alone. */
export function refill(element, data, draw) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(element) === signature) return;
  drawnFrom.set(element, signature);
  fill(element, draw());
}

export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function sleep(milliseconds) {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}
