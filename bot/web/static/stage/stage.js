// The game as viewers see it. The overlay, the control room and replays each have one.

import { fill, html, refill, sleep } from "../dom.js";
import { word } from "../theme.js";
import { Clock } from "./scenes/clock.js";
import { allowed, keepToALine, shrinkToFit } from "./fit.js";
import { notices, terms } from "./scenes/notices.js";
import { Pages } from "./pages.js";
import { command, panel, upNext } from "./scenes/panel.js";
import { Queue } from "./scenes/queue.js";
import { Replies } from "./scenes/replies.js";
import { finale, sceneOf } from "./scenes/scenes.js";
import { Seats } from "./people/seats.js";
import { awards, boards, podium } from "./people/standings.js";
import { MOST_AT_A_TABLE, Table } from "./people/table.js";
import { Wall } from "./people/wall.js";

const WIDTHS = { full: 1920, stage: 1920, compact: 620 };
const WINNER_STAYS = 20; // Seconds, as are the next two.
const WINNER_STAYS_BEFORE_ANOTHER = 8;
const FINALE_STAYS = 45;

/** Whether one show can be acted into the other. A banned name must be gone at once. */
function follows(was, now) {
  if (!was?.frame || was.frame.hidden !== now.frame?.hidden) return false;
  return was.id === now.id || [was.id, now.id].every(Number.isInteger); // From one game to the next.
}

function championOf(show) {
  const night = show?.standings?.night;
  return night && !night.on && night.champion ? night : null;
}

/** Scenes that give the same one look the same. */
function signatureOf(scene) {
  return JSON.stringify(scene, (_, value) => value?.outerHTML ?? value);
}

export class Stage {
  #replies = new Replies();
  #clocks = { panel: new Clock(), next: new Clock(), auto: new Clock() };
  #wall = new Wall();
  #table = new Table();
  #seats = new Seats();
  #logo = html("img.logo", { alt: "", hidden: true });
  #next = html(".next");
  #notices = html(".notices");
  #terms = new Pages("conditions", (piece) => html("li", piece), () => allowed(this.#terms.element));
  #standings = html(".standings");
  #auto = html(".coming");
  #rail = html(".rail.fit");
  #alert = html(".alert");
  #panel = html(".scene", { "aria-live": "polite" });
  #board = html(
    ".board",
    this.#replies.answers,
    html(".heads", this.#alert, this.#logo, this.#next, this.#terms.element, this.#notices),
    this.#wall.element,
    html(".middle", this.#standings, this.#table.element, this.#rail, this.#seats.element),
    this.#auto,
    this.#replies.refusals,
    this.#panel,
  );
  element = html(".stage", this.#board);
  #queue = null; // There is one while anything is being acted out.
  #latest = null;
  #shown = null;
  #shownAt;
  #scale = 1;
  #idleTimer;
  #sound;
  #arrived;
  between = "stay"; // Whether a finished game gives way to the standings, to nothing, or stays.

  /** `arrived(show)` is called once a show's moments have been acted out. */
  constructor({ sound = (_name) => {}, arrived = () => {} } = {}) {
    this.#sound = sound;
    this.#arrived = arrived;
  }

  /** Takes the layout, and scales it to fit the box. Returns the scale. */
  fit(layout, width, height = Infinity) {
    const { dataset, style } = this.element;
    const changed = dataset.layout !== layout || this.#scale !== width / WIDTHS[layout];
    dataset.layout = layout;
    this.#scale = width / WIDTHS[layout];
    if (changed && this.#shown && !this.#queue) this.#draw();
    const scale = Math.min(this.#scale, height / this.element.offsetHeight);
    style.setProperty("--scale", scale);
    return scale;
  }

  /** Shows this at once, with no acting and no sound. */
  cut(show) {
    this.#queue = null;
    this.#hear(show);
    this.#replies.keepSuspense(false);
    this.#take(show);
    this.#draw();
    this.#arrived(show);
  }

  /** Acts out the show's moments, after any that are under way, and then shows it. */
  play(show) {
    const was = this.#latest;
    if (!follows(was, show)) return this.cut(show);
    if (show.moments.length) this.#replies.keepSuspense(true);
    this.#hear(show);
    const isIdle = !this.#queue;
    this.#queue ??= new Queue();
    this.#queue.add(show, Boolean(show.frame.winner && show.frame.winner !== was.frame.winner));
    if (isIdle) this.#perform(this.#queue);
  }

  setLogo(address) {
    this.#logo.hidden = !address;
    if (address) this.#logo.src = address;
  }

  stopClock() {
    for (const clock of Object.values(this.#clocks)) clock.set(null);
  }

  /** What does not wait for the acting. */
  #hear(show) {
    const { frame, clock, auto } = (this.#latest = show);
    this.element.classList.toggle("replayed", Boolean(show.replay));
    this.#clocks.panel.set(clock);
    this.#clocks.next.set(clock);
    this.#clocks.auto.set(auto?.next && { of: auto.left, ...auto, running: true });
    const scene = (frame?.volley || frame?.awaited.length) && sceneOf(show);
    fill(this.#next, scene ? upNext(scene, this.#clocks.next.element) : []);
    this.#replies.set(show.replies);
    this.element.classList.toggle("replying", Object.values(show.replies ?? {}).flat().length > 0);
    if (this.#queue) this.#seats.refit();
  }

  #take(show) {
    [this.#shown, this.#shownAt] = [show, Date.now()];
  }

  async #perform(queue) {
    for (let step; this.#queue === queue && (step = queue.take()); ) {
      if (step.scene) this.#act(step);
      else this.#arrive(step);
      if (step.milliseconds) await sleep(step.milliseconds);
    }
    if (this.#queue === queue) this.#queue = null;
  }

  #act({ scene, show }) {
    clearTimeout(this.#idleTimer);
    if (this.element.dataset.state === "idle") this.#drawGame(this.#shown); // A win is rewound.
    this.element.dataset.state = "acting";
    if (scene.tone === "volley") this.#wall.fell(show.frame);
    if (scene.returned) this.#wall.raise(scene.returned);
    this.#drawScene(scene, Math.random(), true);
    this.#replies.keepSuspense(["suspense", "duel"].includes(scene.tone));
    this.#seats.refit();
    this.#sound(scene.quiet ? "plain" : scene.returned ? "start" : scene.tone);
  }

  #arrive({ show, won }) {
    const was = this.#shown;
    const crowned = Boolean(championOf(show) && was.standings?.night?.on);
    if (crowned) this.#sound("champion");
    else if (won) this.#sound("win");
    else if (show.moments.some((moment) => moment.kind === "beat")) this.#sound("beat");
    else if (show.frame.phase === "lobby" && show.frame.left > was.frame.left) this.#sound("join");
    this.#take(show);
    this.#replies.keepSuspense(this.#queue.hasActs);
    this.#draw(won || crowned);
    this.#arrived(show);
  }

  /** The winner gives way to the standings in time, as does a night's champion. */
  #draw(confetti = false) {
    const show = this.#shown;
    const since = (time) => (Date.now() - time) / 1000;
    const retires = show.frame?.phase === "over" && !show.replay && this.between !== "stay";
    const isEmpty = show.frame?.phase === "lobby" && show.clock === null && this.between !== "stay";
    const stays = show.auto ? WINNER_STAYS_BEFORE_ANOTHER : WINNER_STAYS;
    const winner = stays - show.age - since(this.#shownAt);
    const champion = championOf(show) ? FINALE_STAYS - since(show.standings.night.ended * 1000) : 0;
    const after = (seconds, act) => (this.#idleTimer = setTimeout(act, seconds * 1000));
    clearTimeout(this.#idleTimer);
    if ((retires || isEmpty) && champion > 0) {
      this.#drawFinale(show, confetti);
      after(champion, () => (retires ? this.#rest() : this.#drawGame(show)));
    } else if (!show.frame || (retires && winner <= 0)) {
      this.#rest();
    } else {
      this.#drawGame(show, confetti);
      if (retires) after(winner, () => this.#rest());
    }
  }

  #drawGame(show, confetti) {
    const { frame } = show;
    const scene = sceneOf(show);
    const isEmpty = frame.phase === "lobby" && show.clock === null && this.between === "leaders";
    const fitsATable = frame.phase === "lobby" || frame.seats.length <= MOST_AT_A_TABLE;
    const atATable = this.element.dataset.layout === "stage" && fitsATable && !frame.wall;
    this.#setUp(frame.phase, {
      standings: isEmpty && show.standings && (() => boards(show)),
      scene,
      notes: notices(show),
      told: terms(show),
    });
    const hasStandings = this.#standings.children.length > 0;
    this.#table.seat(atATable && !hasStandings ? frame : null, show.colors);
    this.#wall.element.hidden = !frame.wall;
    this.element.classList.toggle("walled", frame.wall);
    this.#drawScene({ ...scene, confetti }, signatureOf(scene));
    shrinkToFit(this.#rail.parentNode);
    this.#seats.draw(frame.wall || atATable ? null : frame);
    this.#wall.draw(frame.wall ? frame : null); // Last, as it fills what is left.
  }

  #drawFinale(show, confetti) {
    const night = championOf(show);
    const scene = finale(night);
    this.#clearGame();
    this.#setUp("finale", { standings: () => [podium(night, show.colors), awards(night, show.colors)] });
    this.#drawScene({ ...scene, confetti }, signatureOf(scene));
    shrinkToFit(this.#standings);
  }

  #rest() {
    this.#clearGame();
    this.#setUp("idle", { standings: this.between !== "hide" && (() => boards(this.#shown)) });
    refill(this.#panel, null, () => []);
    shrinkToFit(this.#standings);
  }

  #clearGame() {
    this.element.classList.remove("walled");
    this.#wall.draw(null);
    this.#table.seat(null);
    this.#seats.draw(null);
  }

  /** All that stays as it is while a move is acted out. */
  #setUp(state, { standings, scene, notes = [], told = [] }) {
    const { auto, leaders, colors } = this.#shown;
    this.element.dataset.state = state;
    fill(this.#notices, notes);
    this.#terms.draw(told);
    keepToALine(this.#notices.querySelectorAll(".favourite"));
    fill(this.#rail, scene?.rail ?? []);
    fill(this.#alert, scene?.alert && command(scene.alert));
    const drawnFrom = standings && [state, this.#shown.standings, leaders, colors, Boolean(auto)];
    refill(this.#standings, drawnFrom || null, standings || (() => []));
    this.element.classList.toggle("ranked", Boolean(standings));
    const isHidden = state === "idle" && this.between === "hide";
    const coming = auto?.next && !isHidden && state !== "lobby" && state !== "playing";
    const announced = () => html("p", html("small", word("auto.next")), " ", html("b", auto.next));
    fill(this.#auto, coming ? [announced(), this.#clocks.auto.element] : []);
  }

  #drawScene(scene, signature, isActed = false) {
    const atATable = !this.#table.element.hidden;
    const drawnFrom = [signature, atATable];
    refill(this.#panel, drawnFrom, () => panel(scene, this.#clocks.panel.element, !atATable));
    shrinkToFit(this.#panel);
    if (atATable) this.#table.show(scene, signature, isActed);
  }
}
