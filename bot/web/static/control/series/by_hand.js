// Giving or taking points by hand, and keeping someone off the tables.

import { word } from "../../theme.js";
import { Button, Form } from "../../ui/buttons.js";
import { Labelled } from "../../ui/fields.js";
import { el, useState } from "../../ui/preact.js";
import { send, useRoom } from "../room.js";

const EMPTY = { name: "", points: "", reason: "" };

function Points() {
  const [typed, setTyped] = useState(EMPTY);
  /** @type {(key: keyof typeof EMPTY, more: Record<string, unknown>) => ReturnType<typeof el>} */
  const field = (key, more) =>
    el(Labelled, {
      label: word(`by_hand.${key}`),
      value: typed[key],
      set: (/** @type {string} */ value) => setTyped({ ...typed, [key]: value }),
      ...more,
    });
  // A phone's keypad may have no minus sign, so the button gives it.
  const give = async (/** @type {boolean} */ take) =>
    (await send({ do: "points", ...typed, take })) && setTyped(EMPTY);
  return el(
    ".stack",
    field("name", { maxlength: 32 }),
    field("points", { inputmode: "numeric", maxlength: 5 }),
    field("reason", { maxlength: 100 }),
    el(
      ".row",
      el(Button, { act: () => give(false) }, word("by_hand.give")),
      el(Button, { act: () => give(true) }, word("by_hand.take")),
    ),
  );
}

function Unranked() {
  const [name, set] = useState("");
  const unrank = async () => (await send({ do: "host", verb: "unrank", rest: name })) && set("");
  const row = (/** @type {string} */ rest) => {
    const act = () => send({ do: "host", verb: "rank", rest });
    const back = el(Button, { kind: "small", act }, word("by_hand.rank"));
    return el("li.row", { key: rest }, el("bdi.name", rest), back);
  };
  return [
    el(
      Form,
      { kind: "stack", act: unrank },
      el(Labelled, { label: word("by_hand.whom"), hint: word("by_hand.hint"), value: name, set }),
      el(".row", el(Button, word("by_hand.unrank"))),
    ),
    el("ul.lines", useRoom().state.unranked.map(row)),
  ];
}

export function ByHand() {
  const count = useRoom().state.unranked.length;
  return [
    el("details.by-hand", el("summary", word("by_hand.title")), el(Points)),
    el("details.unranked", el("summary", word("by_hand.unranked", { count })), el(Unranked)),
  ];
}
