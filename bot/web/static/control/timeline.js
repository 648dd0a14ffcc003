// A game's moves: look at the table after any of them, and rewind to one.

import { fill, html, sleep } from "../dom.js";
import { Scrubber, showOf, tags } from "../scrubber.js";
import { word } from "../theme.js";
import { call, order } from "./api.js";
import { box, button, form } from "./parts.js";

const MOST_LISTED = 300;
const RAID = 200; // Records. Sign-ups beyond these are not worth reading the log again for.

export class Timeline {
  #stage;
  #live; // The latest message from the bot.
  #past = null; // The number of the game on show, if it is not the latest.
  #looking = null; // The shot on the stage, if the stage is not live.
  #loaded = { shots: [] };
  #loading = false;
  #scrubber = new Scrubber((shot, acted) => this.#look(shot, acted));
  #list = html("ol.moves");
  #preview = html(".preview");
  banner = html(".looking.row");
  element = box(
    "timeline",
    word("timeline.title"),
    this.#scrubber.element,
    this.#preview,
    this.#list,
  );

  constructor(stage) {
    this.#stage = stage;
    this.#draw();
  }

  update(message, fresh) {
    const [was, now] = [this.#live?.show, message.show];
    const reopened = was?.frame?.phase === "over" && now.frame?.phase !== "over";
    const newGame = now.id !== was?.id || reopened;
    this.#live = message;
    if (newGame) fill(this.#preview);
    if (newGame || fresh) return this.#goLive();
    if (!this.#looking) this.#stage.play(message.show);
    this.#load();
  }

  async open(number) {
    this.#past = number === this.#live.show.id ? null : number;
    this.#looking = null;
    fill(this.#preview);
    await this.#load();
    if (this.#loaded.number === number) this.#scrubber.go(0);
  }

  #goLive() {
    this.#past = this.#looking = null;
    this.#scrubber.pause();
    this.#stage.cut(this.#live.show);
    this.#draw();
    this.#load();
  }

  #wanted() {
    const { show, desk } = this.#live;
    if (this.#past) return { number: this.#past };
    if (!show.frame) return { number: 0 };
    const { phase, record } = show.frame;
    return {
      number: show.id,
      record: phase === "lobby" ? Math.min(record, RAID) : record,
      mark: desk.mark,
    };
  }

  /** One request at a time, with a rest after a slow one, since a crowd's log is long. */
  #load() {
    const stale = (wanted) =>
      wanted.number !== this.#loaded.number || wanted.record !== this.#loaded.record;
    const catchUp = async () => {
      for (let rest = 0; stale(this.#wanted());) {
        await sleep(rest);
        const [wanted, began] = [this.#wanted(), performance.now()];
        const response = wanted.number && (await call("GET", `games/${wanted.number}`));
        if (wanted.number && !response) break;
        // The mark is the one from before the request, so a rewind never voids a move unseen.
        this.#loaded = { ...wanted, shots: response ? await response.json() : [] };
        this.#draw();
        rest = 3 * (performance.now() - began);
      }
    };
    return (this.#loading ||= catchUp().finally(() => (this.#loading = false)));
  }

  #look(shot, acted) {
    this.#looking = shot;
    if (acted) this.#stage.play(showOf(shot));
    else this.#stage.cut(showOf(shot));
    this.#draw();
    const row = this.#list.querySelector("[aria-current]");
    if (row) this.#list.scrollTop = row.offsetTop - this.#list.clientHeight / 3;
  }

  #draw() {
    const { shots, number } = this.#loaded;
    const n = this.#looking?.n;
    this.#scrubber.load(shots, n);
    const told = shots.filter((shot) => shot.text);
    const near = told.filter((shot) => !n || shot.n < n + MOST_LISTED / 2).slice(-MOST_LISTED);
    fill(
      this.#list,
      near.length
        ? near.reverse().map((shot) => this.#row(shot))
        : html("li.hint", word("timeline.empty")),
    );
    const back = button("main.small", word("timeline.live"), () => this.#goLive());
    fill(
      this.banner,
      n && [html("span", word("timeline.looking", { game: number, move: n })), back],
    );
  }

  #row(shot) {
    const current = shot.n === this.#looking?.n;
    const look = () => this.#scrubber.go(this.#loaded.shots.indexOf(shot));
    const offered = shot.brief && this.#loaded.mark && (current || shot.screw_up);
    return html(
      `li.${shot.void ? "void" : ""}`,
      { "aria-current": current && "step" },
      button(
        "move",
        [html("b.number", `#${shot.n}`), html("span", tags(shot), html("span.text", shot.text))],
        look,
      ),
      offered && button("small.grave", word("timeline.rewind"), () => this.#offerRewind(shot.n)),
    );
  }

  #offerRewind(to) {
    const { shots, mark } = this.#loaded;
    const voided = shots.filter((shot) => shot.brief && shot.n >= to);
    const reason = html("input", {
      type: "text",
      maxlength: 100,
      "aria-label": word("timeline.reason"),
      placeholder: word("timeline.reason"),
    });
    const rewind = async () => {
      fill(this.#preview);
      if (await order({ do: "rewind", to, mark, reason: reason.value })) this.#goLive();
    };
    const cancel = button("", word("timeline.cancel"), () => fill(this.#preview));
    fill(
      this.#preview,
      form(
        "stack",
        rewind,
        html("strong", word("timeline.preview", { move: to })),
        html(
          "ul",
          voided.map((shot) => html("li", shot.brief)),
        ),
        reason,
        html(".row", html("button.grave", word("timeline.confirm")), cancel),
      ),
    );
    reason.focus();
  }
}
