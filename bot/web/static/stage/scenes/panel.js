// Draws a scene.

import { confetti, stamp } from "../../art/emblems.js";
import { html } from "../../dom.js";
import { directed } from "../../theme.js";
import { breakable } from "../fit.js";

export function command([typed, hint]) {
  return html(".command", html("kbd", typed), html("span", hint));
}

function gauge({ big, small, risk }) {
  const meter = risk && html(".meter", html("i", { "--risk": risk }));
  return html(
    `.gauge.${risk >= 0.3 ? "grave" : ""}`,
    html("strong.fit", big),
    meter,
    html("span", small),
  );
}

/** A line breaks between a name and the words about it, before it breaks inside either. */
function headline({ headline: pieces, aside }) {
  const whole = (piece) => (piece.trim() ? html("bdi", breakable(piece)) : piece);
  return html("h1.headline.fit", [pieces].flat().map(whole), aside && [" ", html("small", aside)]);
}

export function prop(scene) {
  return html(
    `.prop.${scene.gauge ? "" : "alone"}`,
    scene.art,
    scene.stamp && stamp(scene.stamp, scene.fallen || scene.tone === "volley"),
    scene.confetti && confetti(),
  );
}

/** `withProp` is false while the art is on a table. */
export function panel(scene, clock, withProp) {
  const { tone = "plain", commands = [] } = scene;
  const terse = !commands.length && !scene.note;
  const element = html(
    `.panel.tone-${tone}.${terse ? "terse" : ""}.${withProp ? "" : "bare"}`,
    withProp && prop(scene),
    html(
      ".kicker",
      scene.kicker.filter(Boolean).map((part) => html("span", part)),
    ),
    headline(scene),
    html(
      `.options.${commands.length > 2 ? "stacked" : ""}`,
      commands.map(command),
      scene.note && html("p.note.fit", scene.note),
    ),
    scene.clock && clock,
    scene.gauge && gauge(scene.gauge),
  );
  return directed(element);
}

/** Who is up and what they can type, while the panel is busy with the move before. */
export function upNext(scene, clock) {
  return [
    directed(html("p", html("bdi", scene.headline), scene.aside && [" ", html("small", scene.aside)])),
    scene.commands?.map(([typed]) => html("kbd", typed)),
    clock,
  ];
}
