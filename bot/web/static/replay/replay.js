import { fill, html } from "../dom.js";
import { Scrubber, showOf, tags } from "../scrubber.js";
import { Sound } from "../sound.js";
import { contained } from "../stage/fitted.js";
import { Stage } from "../stage/stage.js";
import { setTheme, word } from "../theme.js";
import { checker } from "./checker.js";

const { theme, steps, proof } = JSON.parse(document.getElementById("game").textContent);
setTheme(theme);

// The file holds only what each step changes.
let frame = {};
for (const step of steps) {
  const { seats = frame.seats, ...changes } = step.frame;
  const all = Array.isArray(seats) ? seats : Object.assign([...frame.seats], seats);
  step.frame = frame = { ...frame, ...changes, seats: all };
}

const sound = new Sound();
const caption = html("p.told", { tabindex: 0 });
// A step's text gives its result, so it waits for the acting.
const arrived = ({ step }) => fill(caption, tags(step), step.text);
const stage = new Stage({ sound: sound.play, arrived });
const scrubber = new Scrubber((step, acted) => {
  const show = { ...showOf(step), step };
  fill(caption);
  if (acted) stage.play(show);
  else stage.cut(show);
});

const toCheck = html("a.button.small", { href: "#check" }, word("check.title"));
document.getElementById("no-script").replaceWith(
  html(
    "main",
    html("header.row", html("h1", steps[0].frame.title), toCheck, sound.controls()),
    contained(stage),
    html("footer", scrubber.element, caption),
  ),
  checker(proof, steps),
);
scrubber.load(steps);
scrubber.go(0);
scrubber.play();
