// For pages and parts that are built with dom.js.

import { icon } from "../art/shapes.js";
import { fill, html } from "../dom.js";
import { word } from "../theme.js";

const CONFIRM_WITHIN = 4000;

export function layoutChoice(onchange) {
  const layouts = ["full", "stage", "top-left", "top-right", "bottom-left", "bottom-right"];
  const option = (value) => html("option", { value }, word(`layout.${value}`));
  const select = html("select", { onchange }, layouts.map(option));
  return {
    element: html("label.row", html("span", word("control.layout")), select),
    addTo(query) {
      if (select.value === "stage") query.set("layout", "stage");
      else if (select.value !== "full") query.set("corner", select.value);
    },
  };
}

export function button(kind, text, onclick) {
  return html(`button.${kind}`, { type: "button", onclick }, text);
}

export function light(well, text) {
  return html(`span.light.${well ? "well" : "ill"}`, icon(well ? "check" : "cross"), text);
}

/** A double-click's second half, or a held key, would act again or press what took its place. */
export function ignoreSecondClicks() {
  const ignore = (event) => {
    const control = event.target.closest("a, button");
    const isSecond = event.detail > 1 || (event.repeat && event.key === "Enter");
    if (!isSecond || !control || control.matches(".scrubber *")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, true);
  addEventListener("keydown", ignore, true);
}

/** Acts on a second, separate click. An OBS dock is no place for a dialog box. */
export function confirmed(kind, text, act) {
  const arm = (armed) => {
    element.classList.toggle("grave", armed);
    element.textContent = armed ? word("control.sure") : text;
  };
  const element = button(kind, text, () => {
    const armed = element.classList.contains("grave");
    arm(!armed);
    if (armed) act();
    else setTimeout(() => arm(false), CONFIRM_WITHIN);
  });
  return element;
}

export function form(kind, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return html(`form.${kind}`, { onsubmit }, children);
}

/** An address, and a button that copies it. */
export function copier(label) {
  const field = html("input", { type: "text", readonly: true, "aria-label": label });
  const copy = button("", "", () => {
    field.select();
    // OBS denies a dock the newer clipboard API.
    if (document.execCommand("copy")) fill(copy, word("control.copied"));
  });
  return {
    element: html(".row", field, copy),
    show(address) {
      field.value = address;
      fill(copy, word("control.copy"));
    },
  };
}
