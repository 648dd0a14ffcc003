// Draws a scene.

import { confetti, stamp } from "../art/emblems.js";
import { html } from "../dom.js";

function command([typed, hint]) {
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

export function panel(scene, clock) {
  const { tone = "plain", commands = [] } = scene;
  return [
    scene.rail && html(".rail", scene.rail),
    scene.alert && html(".alert", command(scene.alert)),
    html(
      `.panel.tone-${tone}.${commands.length || scene.note ? "" : "terse"}`,
      html(
        `.prop.${scene.gauge ? "" : "alone"}`,
        scene.art,
        scene.stamp && stamp(scene.stamp, tone === "out"),
        scene.confetti && confetti(),
      ),
      html(
        ".kicker",
        scene.kicker.filter(Boolean).map((part) => html("span", part)),
      ),
      html(
        "h1.headline.fit",
        html("bdi", scene.headline),
        scene.aside && html("small", scene.aside),
      ),
      html(".options.fit", commands.map(command), scene.note && html("p.note", scene.note)),
      scene.clock && clock,
      scene.gauge && gauge(scene.gauge),
    ),
  ];
}

/** Fonts differ from one computer to the next, so long names are measured and not guessed at. */
export function shrinkToFit(root) {
  for (const element of root.querySelectorAll(".fit")) {
    let fit = 1;
    do {
      element.style.setProperty("--fit", fit);
      fit -= 0.06;
    } while (element.scrollWidth > element.clientWidth && fit > 0.45);
  }
}
