import { fill, html } from "../dom.js";
import { colorRule } from "../look/own_colors.js";
import { connect } from "../socket.js";
import { Sound } from "../sound.js";
import { Stage } from "../stage/stage.js";
import { setTheme } from "../theme.js";
import { playSample } from "./sample.js";

const asked = new URLSearchParams(location.search);
const SAVED = `sound${location.search}`; // So a new address is not overruled by an old choice.

const volume = Number.parseInt(asked.get("volume"), 10);
const sound = new Sound(
  JSON.parse(localStorage.getItem(SAVED)) ?? {
    volume: Number.isNaN(volume) ? undefined : volume,
    muted: asked.has("mute") && !["0", "false"].includes(asked.get("mute")),
  },
);
const stage = new Stage({
  sound: sound.play,
  between: asked.get("idle") === "hide" ? "hide" : "leaders",
});
const knobs = html(".knobs");
const problem = html("p.problem");
const backdrop = html(".backdrop", { hidden: chosenLayout() !== "stage" });
document.body.append(backdrop, stage.element, knobs, problem);

function chosenLayout() {
  const layout = asked.get("layout") ?? (innerWidth < innerHeight ? "compact" : "full");
  if (asked.get("corner")) return "compact";
  return ["compact", "stage"].includes(layout) ? layout : "full";
}

function fit() {
  const layout = chosenLayout();
  const beside = layout === "compact" && innerWidth > 1.5 * innerHeight;
  stage.element.dataset.corner = asked.get("corner") || "bottom-left";
  stage.element.classList.toggle("beside", beside);
  stage.fit(layout, beside ? innerWidth / 3 : innerWidth, innerHeight);
}
fit();
addEventListener("resize", fit);
new ResizeObserver(() => requestAnimationFrame(fit)).observe(stage.element);

const ownColors = document.head.appendChild(html("style"));
function setLook({ colors, files: { logo, ...sounds } }) {
  fill(ownColors, colorRule(colors));
  stage.setLogo(logo);
  sound.own = sounds;
}
// From the page that shows this one as its preview, before anything is saved.
addEventListener("message", ({ origin, data }) => origin === location.origin && setLook(data));

let caughtUp = false; // What happened while this page was away is not acted out.
function hear(message) {
  document.body.classList.toggle("adrift", !message.show);
  if (message.hello) {
    setTheme(message.hello.theme);
    setLook(message.hello.look);
    fill(problem);
    fill(
      knobs,
      sound.controls(() =>
        localStorage.setItem(SAVED, JSON.stringify({ volume: sound.volume, muted: sound.muted })),
      ),
    );
  }
  if (message.problem) fill(problem, message.problem);
  if (message.lost) stage.stopClock();
  if (message.show && caughtUp) stage.play(message.show);
  else if (message.show) stage.cut(message.show);
  caughtUp = Boolean(message.show);
}
if (asked.has("sample")) playSample(hear);
else connect(["channel"], hear);

// A browser allows this only on the bot's own computer. Elsewhere there is a file to download.
navigator.serviceWorker?.register("/overlay_worker.js", { scope: "/overlay" }).catch(() => {});

// OBS sends the pointer only through its Interact window, so the knobs stay off stream.
let pointerGone;
addEventListener("pointermove", () => {
  document.body.classList.add("pointed");
  clearTimeout(pointerGone);
  pointerGone = setTimeout(() => document.body.classList.remove("pointed"), 2500);
});
