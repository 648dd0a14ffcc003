// The channel's games, newest first.

import { word } from "../../theme.js";
import { Button } from "../../ui/buttons.js";
import { download } from "../../ui/client.js";
import { Box } from "../../ui/page.js";
import { el } from "../../ui/preact.js";
import { dated, post, useNewestFirst, useRoom } from "../room.js";

function Game({ game, view, turnToGame }) {
  const { show } = useRoom();
  const { number, title, winner, over } = game;
  if (game.unreadable) return el("li.hint", `${number}. ${word("control.unreadable")}`);
  const result = winner
    ? word("control.won_by", { player: winner })
    : word(over ? "control.no_winner" : "control.unfinished");
  const isFilling = number === show.id && show.frame?.phase === "lobby";
  const count = isFilling ? show.frame.left : game.players;
  const play = async () => (await post(`games/${number}/replay`)) && turnToGame();
  const action = (key, act) => over && el(Button, { kind: "small", act }, word(key));
  return el(
    "li.stack",
    el(
      "p",
      el("b", `${number}. ${title}`),
      `, ${result}`,
      el("small.hint", `${word("lobby.players", { count })}, ${dated(game.opened)}`),
    ),
    el(
      ".row",
      el(Button, { kind: "small", act: () => view(number) }, word("control.view")),
      action("control.on_overlay", play),
      action("control.download", () => download(`games/${number}/export`)),
    ),
  );
}

export function Past(props) {
  const { show, state } = useRoom();
  const basis = [show.id, show.frame?.phase, show.frame?.winner, state.bans];
  const label = word("control.older");
  const { rows, older } = useNewestFirst("games", (page) => page.games, basis, label);
  return el(
    Box,
    { kind: "past", title: word("control.past") },
    rows?.length === 0 && el("p.hint", word("control.no_games")),
    el("ul.lines", rows?.map((game) => el(Game, { key: game.number, game, ...props }))),
    older,
  );
}
