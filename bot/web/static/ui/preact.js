// Every page with a form is drawn by Preact, so that a redraw keeps the focus and what was typed.

import { h } from "../vendor/preact.js";
import { useLayoutEffect, useRef } from "../vendor/preact-hooks.js";

export { createContext, render } from "../vendor/preact.js";
export * from "../vendor/preact-hooks.js";

/**
 * @import { AllHTMLAttributes, VNode } from "../vendor/preact.js"
 * @typedef {VNode | string | number | boolean | null | undefined | Children[]} Children
 * @typedef {{ key?: unknown }} Keyed
 * @typedef {Omit<AllHTMLAttributes<HTMLInputElement>, "children">} Standard
 * @typedef {Standard & { children?: Children, [data: `data-${string}`]: unknown }} Attributes
 */

/**
 * `el("button.big", { onClick }, "text", child)`, or `el(Component, { props }, child)`.
 * @type {{
 *   (kind: string, ...parts: (Attributes | Children)[]): VNode,
 *   <P>(kind: (props: P) => unknown, props: NoInfer<P> & Keyed, ...rest: Children[]): VNode,
 *   (kind: (props: {}) => Children, ...rest: Children[]): VNode,
 * }}
 */
export const el = (/** @type {any} */ kind, /** @type {any[]} */ ...parts) => {
  const props = parts[0]?.constructor === Object ? parts.shift() : {};
  if (typeof kind !== "string") return h(kind, props, ...parts);
  const [tag, ...classes] = kind.split(".");
  return h(tag || "div", { class: classes.join(" ").trim() || null, ...props }, ...parts);
};

/**
 * A place for the stage or art, which dom.js made and Preact then leaves alone.
 * @param {{ kind?: string, content: Node | string | (Node | string)[] }} props
 */
export function Plain({ kind = "", content }) {
  const ref = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => ref.current?.replaceChildren(...[content].flat()), [content]);
  return el(`.${kind}`, { ref });
}
