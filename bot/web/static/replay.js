import { fill, html } from "./dom.js";
import { Scrubber, showOf, tags } from "./scrubber.js";
import { Sound } from "./sound.js";
import { fitted } from "./stage/fitted.js";
import { Stage } from "./stage/stage.js";
import { wear, word } from "./theme.js";

const { look, shots } = JSON.parse(document.getElementById("game").textContent);
wear(look);

const sound = new Sound({});
const stage = new Stage({ sound: sound.play });
const caption = html("p.caption");
const scrubber = new Scrubber((shot, acted) => {
  if (acted) stage.play(showOf(shot));
  else stage.cut(showOf(shot));
  fill(caption, tags(shot), shot.text);
});

document.body.append(
  html(
    "main",
    html(
      "header.row",
      html("h1", shots[0].frame.title),
      html("b.tag", word("replay")),
      sound.controls(),
    ),
    fitted(stage),
    html("footer", scrubber.element, caption),
  ),
);
scrubber.load(shots);
scrubber.go(0);
scrubber.play();
