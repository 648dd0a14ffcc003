// Unattended play: which games to go round, and what comes next.

import { word } from "../../theme.js";
import { Button, Form, useWary } from "../../ui/buttons.js";
import { tick } from "../../ui/fields.js";
import { Box } from "../../ui/page.js";
import { el, useState } from "../../ui/preact.js";
import { useHouseRules } from "../game/house_rules.js";
import { command, useRoom } from "../room.js";

/** The log keeps the rules as a mod would type them, and chat has no way to escape a quote. */
function asTyped(rules) {
  const rule = ([name, value]) => `${name}="${String(value).replaceAll('"', "'")}"`;
  return Object.entries(rules).map(rule);
}

function Running({ wary }) {
  const { hello, show } = useRoom();
  const { games, next } = show.auto;
  const title = (game) => hello.forms.find((form) => form.game === game).title;
  return [
    el("p", word("auto_play.on", { games: games.map(title).join(", ") })),
    next && el("p.hint", word("auto_play.next", { game: next })),
    el(Button, { wary, act: () => command("auto", "off") }, word("auto_play.stop")),
  ];
}

export function AutoPlay() {
  const { hello, show } = useRoom();
  const [games, setGames] = useState([hello.forms[0].game]); // In the order they were ticked.
  const forms = hello.forms.filter((form) => games.includes(form.game));
  const fields = forms.flatMap((form) => form.fields);
  const isFirst = (field) => field === fields.find(({ key }) => key === field.key);
  const { changed, inputs } = useHouseRules(fields.filter(isFirst));
  const toggle = (game) => (isOn) =>
    setGames(isOn ? [...games, game] : games.filter((each) => each !== game));
  const choice = ({ game, title }) => tick(title, games.includes(game), toggle(game));
  const wary = useWary(Boolean(show.auto));
  const start = () => command("auto", [...games, ...asTyped(changed)].join(" "));
  const form = el(
    Form,
    { kind: "stack", act: start },
    el("p.hint", word("auto_play.hint")),
    el(".row.games", hello.forms.map(choice)),
    inputs,
    el(Button, { wary, off: !games.length }, word("auto_play.start")),
  );
  return el(Box, { kind: "auto", title: word("auto_play.title") }, show.auto ? el(Running, { wary }) : form);
}
