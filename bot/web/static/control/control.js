import { connect } from "../socket.js";
import { setTheme, word } from "../theme.js";
import { Presses, useOneAtATime } from "../ui/buttons.js";
import { complain, request } from "../ui/client.js";
import { draw } from "../ui/page.js";
import { el, useEffect, useState } from "../ui/preact.js";
import { Address } from "./links/address.js";
import { AutoPlay } from "./series/auto.js";
import { RoomHeader } from "./header.js";
import { History } from "./series/history.js";
import { Hosting } from "./game/hosting.js";
import { Keys } from "./links/keys.js";
import { Moments } from "./series/moments.js";
import { MoreSeats } from "./game/more_seats.js";
import { Night } from "./series/night.js";
import { Opening } from "./game/opening.js";
import { Past } from "./game/past.js";
import { Players } from "./game/players.js";
import { Practice } from "./practice.js";
import { dropRefusal, Room, useRoom } from "./room.js";
import { Status } from "./game/status.js";
import { Table, useViewing } from "./game/table.js";
import { Timeline } from "./game/timeline.js";
import { Trouble, useConfigStatus } from "./trouble.js";
import { Welcome } from "./welcome.js";

const SILENCE = 5000; // Milliseconds. The bot sends a pulse every two seconds.
const PATIENCE = 8000; // For the answer to a press.
const TABS = ["game", "players", "night", "more"]; // On a narrow screen. A wide one shows them all.

function StreamersOwn() {
  const { hello } = useRoom();
  return [el(History), el(Address), hello.extras.includes("settings") && el(Keys)];
}

function Top({ turnToMods }) {
  const { isPractice } = useRoom();
  const config = useConfigStatus();
  return [el(Trouble, { config, turnToMods }), isPractice && el(Welcome, { isStuck: config?.is_stuck })];
}

function ControlRoom() {
  const { hello, show, state, isPractice } = useRoom();
  useEffect(() => void dropRefusal(), [show.id, show.frame?.record, state.changes, state.overlays]);
  const [tab, setTab] = useState(TABS[0]);
  const viewing = useViewing();
  const turnTo = (name) => {
    setTab(name);
    scrollTo(0, 0);
  };
  const turnToGame = () => turnTo("game");
  const turnToMods = () => {
    setTab("more");
    requestAnimationFrame(() => document.querySelector(".mods")?.scrollIntoView());
  };
  const view = (number) => {
    turnToGame();
    viewing.seek(number, 1);
  };
  const pane = (name, ...children) => el(`.stack.pane.${name === tab ? "chosen" : ""}`, children);
  const tabButton = (name) =>
    el("button", { "aria-pressed": name === tab, onClick: () => turnTo(name) }, word(`tab.${name}`));
  return el(
    `.room.${isPractice ? "practising" : ""}.${isPractice && !show.frame ? "first-visit" : ""}`,
    { "data-tab": tab, "data-looking-back": Boolean(viewing.n) },
    el(RoomHeader),
    el(
      "main.stack",
      { tabindex: -1 },
      el(Top, { turnToMods }),
      el(
        ".stack.columns",
        el(
          ".stack.column",
          el(Hosting),
          pane(
            "game",
            el(Status),
            el(Table, { viewing }),
            el(MoreSeats),
            el(Practice),
            el(Opening),
            el(Timeline, { viewing }),
          ),
        ),
        el(
          ".stack.column",
          pane("players", el(Players)),
          pane("night", el(Night), el(Moments), !isPractice && el(AutoPlay)),
          pane("more", el(Past, { view, turnToGame }), hello.role !== "mod" && el(StreamersOwn)),
        ),
      ),
    ),
    el("nav.tabs", { "aria-label": word("tab.title") }, TABS.map(tabButton)),
  );
}

/** Behind a notice the room is only hidden, so that nothing typed in it is lost. */
function Page({ notice, ...latest }) {
  const presses = useOneAtATime({ lost: latest.lost, patience: PATIENCE });
  const { hello, show } = latest;
  const isPractice = hello?.channels.find(({ key }) => key === hello.channel).practice;
  const value = { ...latest, isPractice, notify: (text) => update({ notice: text }) };
  const room = el(Room.Provider, { value }, el(Presses.Provider, { value: presses }, el(ControlRoom)));
  return [
    notice && el("main.notice", el("h1", "Sixshot"), el("p", notice)),
    show && el("div", { hidden: Boolean(notice) }, room),
  ];
}

let latest = { visit: 0 };

function update(changes) {
  latest = { ...latest, ...changes };
  draw(el(Page, latest));
}

/** A page cannot read why its socket was refused. Reloading leaves only the bot's reason in it. */
function leaveIfRevoked() {
  request("GET", "v1/channels").catch(({ status }) => status === 401 && location.reload());
}

let greeting;
function hear({ hello, problem, show, state, lost }) {
  if (hello) setTheme((greeting = hello).theme);
  if (problem) update({ notice: problem });
  if (lost) update({ lost });
  if (lost && latest.hello?.role !== "streamer") leaveIfRevoked();
  if (show && greeting) {
    complain(); // Whatever it said was about the line that dropped.
    update({ show, state, hello: greeting, visit: latest.visit + 1, lost: false, notice: null });
    greeting = null;
  } else if (show) update({ show, state });
}

connect(["channel", "key"], hear, SILENCE);
