// The form that opens a game.

import { word } from "../../theme.js";
import { Button, Form, useWary } from "../../ui/buttons.js";
import { tick } from "../../ui/fields.js";
import { Box } from "../../ui/page.js";
import { el, useState } from "../../ui/preact.js";
import { useHouseRules } from "./house_rules.js";
import { send, useRoom } from "../room.js";

export function Opening() {
  const { hello, show, isPractice } = useRoom();
  const { forms } = hello;
  const [chosen, choose] = useState(forms[0].game);
  const { game, fields } = forms.find((form) => form.game === chosen) ?? forms[0];
  const { changed, inputs } = useHouseRules(fields);
  const open = () => send({ do: isPractice ? "practise" : "open", game, rules: changed });
  const choice = (form) => tick(form.title, form.game === game, () => choose(form.game), "game");
  const isInPlay = Boolean(show.frame) && show.frame.phase !== "over";
  const wary = useWary(isInPlay);
  return el(
    Box,
    { kind: "opening", title: word("control.new_game"), hidden: isInPlay },
    el(
      Form,
      { kind: "stack", act: open },
      el(".row.games", forms.map(choice)),
      inputs,
      el(Button, { kind: "main", wary }, word(isPractice ? "control.practise" : "control.open")),
    ),
  );
}
