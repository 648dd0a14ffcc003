// The control room is drawn by Preact, so that a redraw keeps the focus and whatever was typed.

import { createContext, h } from "../vendor/preact.js";
import { useContext, useLayoutEffect, useRef } from "../vendor/preact-hooks.js";

export { render } from "../vendor/preact.js";
export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/preact-hooks.js";

/** As `html` in dom.js, but a description for Preact. `kind` may also be a component. */
export function el(kind, ...parts) {
  const isProps = parts[0]?.constructor === Object;
  const props = isProps ? parts.shift() : {};
  if (typeof kind !== "string") return h(kind, props, ...parts);
  const [tag, ...classes] = kind.split(".");
  return h(tag || "div", { class: classes.join(" ").trim() || null, ...props }, ...parts);
}

export const Room = createContext();

/** The latest from the bot: `hello`, `show`, `state`, whether it is `lost`, and which `visit`. */
export function useRoom() {
  return useContext(Room);
}

/** A place for elements that dom.js made, which Preact then leaves alone. */
export function Plain({ kind = "", content }) {
  const ref = useRef();
  useLayoutEffect(() => ref.current.replaceChildren(...[content].flat()), [content]);
  return el(`.${kind}`, { ref });
}

export function Box({ kind, title, beside, hidden, children }) {
  const heading = el(".heading", el("h2", title), beside);
  return el(`section.box.${kind}`, { hidden, tabindex: -1 }, heading, children);
}

/** When a control goes, the keyboard carries on from the part of the page that held it. */
export function keepFocus() {
  let around = [];
  const isShown = (element) => element.getClientRects().length > 0;
  addEventListener("focusin", (event) => (around = event.composedPath()));
  new MutationObserver(() => {
    const [focused, ...outer] = around;
    if (!focused || isShown(focused)) return;
    around = [];
    const place = outer.find((each) => each.matches?.("[tabindex='-1']") && isShown(each));
    place?.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}
