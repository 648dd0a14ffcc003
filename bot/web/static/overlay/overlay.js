import { fill, html } from "../dom.js";
import { colorRule } from "../look/own_colors.js";
import { connect, reconnect } from "../socket.js";
import { Sound } from "../sound.js";
import { Stage } from "../stage/stage.js";
import { setTheme } from "../theme.js";
import { playSample } from "./sample.js";

const SILENCE = 30_000; // Milliseconds. The bot sends a pulse every ten seconds.

const asked = new URLSearchParams(location.search);
const SAVED = `sound${location.search}`; // So a new address is not overruled by an old choice.

/** @type {Wire.OverlaySettings} Whatever the address says comes first. */
let settings = {};
let isInProgram = true; // OBS says when this changes, and not how it begins.
const isOnStream = () => isInProgram && !document.hidden;

const sound = new Sound();
const stage = new Stage({ sound: (name) => void (isOnStream() && sound.play(name)) });
const knobs = html(".knobs");
const problem = html("p.problem");
const backdrop = html(".backdrop", { hidden: true });
const ownColors = document.head.appendChild(html("style"));
document.body.append(backdrop, stage.element, knobs, problem);

function chosenLayout() {
  const usual = settings.corner || innerWidth < innerHeight ? "compact" : "full";
  const layout = asked.get("corner") ? "compact" : (asked.get("layout") ?? settings.layout ?? usual);
  return ["compact", "stage"].includes(layout) ? layout : "full";
}

function fit() {
  const layout = chosenLayout();
  const corner = layout === "compact" && (asked.get("corner") || settings.corner);
  const beside = layout === "compact" && innerWidth > 1.5 * innerHeight;
  backdrop.hidden = layout !== "stage";
  stage.element.dataset.corner = corner || "bottom-left";
  stage.element.classList.toggle("beside", beside);
  stage.fit(layout, beside ? innerWidth / 3 : innerWidth, innerHeight);
}
fit();
addEventListener("resize", fit);
new ResizeObserver(() => requestAnimationFrame(fit)).observe(stage.element);

/** What was set with this page's own knobs holds until the control room sets something else. */
function tune() {
  const { volume = 50, mute = false } = settings;
  const [under, usual] = [`${volume} ${mute}`, "50 false"];
  const saved = JSON.parse(localStorage.getItem(SAVED) ?? "null");
  if (saved && (saved.under ?? usual) === under) {
    [sound.volume, sound.muted] = [saved.volume, saved.muted];
  } else {
    localStorage.removeItem(SAVED);
    const typed = Number.parseInt(asked.get("volume") ?? "", 10);
    sound.volume = Math.min(100, Math.max(0, Number.isNaN(typed) ? volume : typed));
    sound.muted = asked.has("mute") ? !["0", "false"].includes(asked.get("mute") ?? "") : mute;
  }
  const chosen = () => JSON.stringify({ volume: sound.volume, muted: sound.muted, under });
  fill(knobs, sound.controls(() => localStorage.setItem(SAVED, chosen())));
}

function follow(/** @type {Wire.OverlaySettings} */ latest) {
  settings = latest;
  stage.between = (asked.get("idle") ?? settings.idle) === "hide" ? "hide" : "leaders";
  tune();
  fit();
}

function setLook(/** @type {Wire.OwnLook} */ { colors, files: { logo, ...sounds } }) {
  fill(ownColors, colorRule(/** @type {any} */ (colors)));
  stage.setLogo(logo);
  sound.own = sounds;
}
// From the page that shows this one as its preview, before anything is saved.
addEventListener("message", ({ origin, data }) => origin === location.origin && setLook(data));

let caughtUp = false; // What happened while this page was away is not acted out.
let heardAt = Date.now();

/** @param {{ hello?: Wire.OverlayHello, show?: Wire.OverlayState, problem?: string, lost?: true }} message */
function hear({ hello, show, problem: why, lost }) {
  heardAt = Date.now();
  if (!(hello || show || why || lost)) return; // A pulse.
  document.body.classList.toggle("adrift", !show);
  if (hello) {
    setTheme(hello.theme);
    document.documentElement.lang = hello.theme.language;
    setLook(hello.look);
  }
  if (hello || why) {
    document.getElementById("unreached")?.remove();
    fill(problem, why);
  }
  if (lost) stage.stopClock();
  if (show) {
    const isSetAlike = caughtUp && JSON.stringify(show.settings) === JSON.stringify(settings);
    if (!isSetAlike) follow(show.settings);
    if (isSetAlike) stage.play(show);
    else stage.cut(show);
  }
  caughtUp = Boolean(show);
}

/** A source in another scene lives on. It makes no sound, and the bot counts on no viewer of it. */
function showingChanged() {
  if (!isOnStream()) sound.stop();
  reconnect();
}
document.addEventListener("visibilitychange", showingChanged);
addEventListener("obsSourceActiveChanged", (event) => {
  isInProgram = /** @type {CustomEvent} */ (event).detail.active;
  showingChanged();
});

if (asked.has("sample")) playSample(hear);
else {
  connect(["channel"], hear, 0, () => ({ on_stream: Number(isOnStream()) }));
  // A bot whose computer has gone to sleep never hangs up.
  setInterval(() => {
    if (Date.now() - heardAt < SILENCE) return;
    hear({ lost: true });
    reconnect();
  }, SILENCE / 6);
}

// A browser allows this only on the bot's own computer. Elsewhere there is a file to download.
navigator.serviceWorker?.register("/overlay_worker.js", { scope: "/overlay" }).catch(() => {});

// OBS sends the pointer only through its Interact window, so the knobs stay off stream.
let pointerGone = 0;
addEventListener("pointermove", () => {
  document.body.classList.add("pointed");
  clearTimeout(pointerGone);
  pointerGone = setTimeout(() => document.body.classList.remove("pointed"), 2500);
});
